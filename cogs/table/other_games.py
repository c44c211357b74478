"""For `/games`: the lobbies that somebody could join, and the tables that they could watch."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from cogs.kit.open_games import OpenGame
from cogs.kit.voice import tr, tr_n, translate
from cogs.table.screens.lobby import works
from cogs.table.screens.scene import Scene
from rules.table import Phase, Table, actions, lobby, timing
from rules.text.messages import Listed, Number
from storage.contests.codec import Unreadable
from storage.database import Transaction
from storage.players import Person
from storage.table import listing, tables

MOST_LISTED = 5
"""Of each sort, so that the list fits a phone."""
MOST_NAMED = 3
_MOST_READ = 50
_NEWCOMER = 0
"""Stands for somebody who has no number yet."""


async def other_games(
    tx: Transaction, server: int, reader: Person | None, in_sight: Callable[[int], bool], now: float
) -> dict[str, list[OpenGame]]:
    """By heading. `in_sight` takes a channel."""
    player = reader.number if reader else _NEWCOMER
    own = await tables.stakes_of(tx, server, player)
    on_show = [each for each in await listing.open_to_all(tx, server) if each.number not in own]

    async def first_few(phase: Phase, suits: Callable[[Table], bool]) -> list[OpenGame]:
        numbers = (t.number for t in on_show if t.phase is phase and in_sight(t.channel))
        found = []
        for number in islice(numbers, _MOST_READ):
            with suppress(Unreadable):
                sitting = await tables.load(tx, server, number)
                if sitting and sitting.table.phase is phase and suits(sitting.table):
                    found.append(_entry(Scene(sitting)))
            if len(found) == MOST_LISTED:
                break
        return found

    def has_a_seat(table: Table) -> bool:
        return works(lambda: lobby.join(table, actions.Join(player, 0, table.ante), now))

    def is_alive(table: Table) -> bool:
        return not timing.gives_way(table, now)

    is_barred = reader and reader.barred
    return {
        tr("You could join"): [] if is_barred else await first_few(Phase.LOBBY, has_a_seat),
        tr("You could watch"): await first_few(Phase.PLAYING, is_alive),
    }


def _entry(scene: Scene) -> OpenGame:
    table, sitting = scene.table, scene.sitting
    facts = [_players(scene)] if table.match else _seats(scene)
    if table.ante:
        facts.append(tr("ante {amount}", amount=Number(table.ante)))
    starts_at = None if table.match else table.terms.starts_at
    state = " · ".join(facts)
    return OpenGame(scene.title, state, sitting.channel, sitting.message, deadline=starts_at)


def _players(scene: Scene) -> str:
    seats = scene.table.seats
    if len(seats) > MOST_NAMED:
        return tr_n("{count} player", "{count} players", len(seats))
    return translate(Listed(scene.name(seat.player) for seat in seats))


def _seats(scene: Scene) -> list[str]:
    table = scene.table
    most, taken = table.rules.most_seats, len(table.seats)
    seats = tr_n("{taken} of {count} seat", "{taken} of {count} seats", most, taken=taken)
    return [scene.name(table.host), seats] if table.host else [seats]
