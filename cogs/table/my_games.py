"""`/games`: all that a player has open in a server, and then what they could join or watch."""

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from discord import Interaction, app_commands

from cogs.kit import replies, text
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.command_mentions import mention
from cogs.kit.open_games import ListsOpenGames, OpenGame
from cogs.kit.screen import FELT, Screen
from cogs.kit.visibility import can_go_to
from cogs.kit.voice import tr, tr_n
from cogs.table.other_games import MOST_NAMED, other_games
from cogs.table.screens.lobby import ready_line
from cogs.table.screens.scene import Scene
from rules.pubs import is_chat
from rules.table.timing import closes_at
from rules.text.messages import Channel, Link, Listed, Moment, Number, msg
from storage import players
from storage.contests.codec import Unreadable
from storage.database import Transaction
from storage.table import challenges, tables


class MyGames(PubCog, ListsOpenGames):
    place_in_games = 10

    @app_commands.command(
        description=msg("Your open games here, and others that you could join or watch.")
    )
    async def games(self, interaction: Interaction) -> None:
        visitor, own = visitor_of(interaction), list[OpenGame]()
        self.bot.costly.spend(visitor.user_id)
        async with self.database.read() as tx:
            if person := await players.find(tx, visitor.server, visitor.user_id):
                for cog in self.bot.cogs_of(ListsOpenGames, lambda cog: cog.place_in_games):
                    own += await cog.open_games(tx, visitor.server, person.number)
            in_sight = partial(can_go_to, interaction)
            others = await other_games(tx, visitor.server, person, in_sight, self.bot.now())
        if not (rows := _rows(visitor.server, _by_heading(own) | others)):
            words = tr(
                "You have no open games here. {help} can start one.",
                help=mention(self.bot, "help"),
            )
            await replies.say(interaction, words)
            return
        for page in text.pages(rows):
            await replies.say(interaction, Screen(page, accent=FELT))

    async def open_games(self, tx: Transaction, server: int, player: int) -> Iterable[OpenGame]:
        invited = await challenges.keeping_a_seat_for(tx, server, player)
        numbers = sorted({*invited, *await tables.stakes_of(tx, server, player)})
        found = []
        for number in numbers:
            with suppress(Unreadable):
                if sitting := await tables.load(tx, server, number):
                    found.append(_entry(Scene(sitting), player))
        return found


def _by_heading(own: list[OpenGame]) -> dict[str, list[OpenGame]]:
    own = sorted(own, key=lambda game: game.deadline or math.inf)
    return {
        tr("Waiting for you"): [game for game in own if game.waits_for_me],
        tr("Waiting for others"): [game for game in own if not game.waits_for_me],
    }


def _rows(server: int, by_heading: dict[str, list[OpenGame]]) -> list[str]:
    rows = []
    for heading, games in by_heading.items():
        if games:
            rows += [f"### {heading}", *(_row(server, game) for game in games)]
    return rows


def _row(server: int, game: OpenGame) -> str:
    timer = f" · ⏳ {Moment(game.deadline)}" if game.deadline else ""
    link = Link(server, game.channel, game.message)
    where = "" if is_chat(server) else f" · {Channel(game.channel)}"
    return f"**[{game.title}]({link})**{where}\n-# {game.state}{timer}"


def _entry(scene: Scene, player: int) -> OpenGame:
    sitting, table = scene.sitting, scene.table
    state, mine, deadline = (_in_play if table.match else _in_lobby)(scene, player)
    if table.seat_of(player) is None and table.bet_of(player):
        state = f"{tr('You have a bet here')} · {state}"
    deadline = deadline and deadline + sitting.owed
    return OpenGame(scene.title, state, sitting.channel, sitting.message, mine, deadline)


def _in_lobby(scene: Scene, player: int) -> tuple[str, bool, float | None]:
    table = scene.table
    if player in table.absent:
        ante = " · " + tr("ante {amount}", amount=Number(table.ante)) if table.ante else ""
        return tr("A seat is kept for you") + ante, True, closes_at(table)
    if table.asked:
        return ready_line(scene), player in table.asked, closes_at(table)
    if table.host == player and table.seats[1:] and not table.reserved:
        return tr("Ready for you to start"), True, None
    return tr("Not started yet"), False, table.terms.starts_at


def _in_play(scene: Scene, player: int) -> tuple[str, bool, float | None]:
    table = scene.table
    due = [table.seats[seat] for seat in sorted(table.game_on.due)]
    if own := next((seat for seat in due if seat.player == player), None):
        rivals = [seat.player for seat in table.seats if seat is not own]
        if 0 < len(rivals) <= MOST_NAMED:
            names = Listed(map(scene.name, rivals))
            return tr("Your turn against {players}", players=names), True, own.deadline
        return tr("Your turn"), True, own.deadline
    deadline = min((s.deadline for s in due if s.deadline and not s.level), default=None)
    if due[1:]:
        return tr_n("{count} still playing", "{count} still playing", len(due)), False, deadline
    return tr("{player} to play", player=scene.name(due[0].player)), False, deadline
