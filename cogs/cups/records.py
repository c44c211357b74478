"""A player's cups in `/games`, `/stats`, `/history` and the hall of fame."""

from collections.abc import Iterable

from discord import Interaction

from cogs.cups import private, wording
from cogs.kit import replies, text
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.open_games import ListsOpenGames, OpenGame
from cogs.kit.presses import on_press
from cogs.kit.stats_section import StatsSection
from cogs.kit.visibility import sight_of
from cogs.kit.voice import tr, tr_n
from rules.cups import Cup, Phase, Stage
from rules.text.messages import Tokens
from storage import players
from storage.cups import finding, personal
from storage.database import Transaction
from storage.players import Person


class CupRecords(PubCog, ListsOpenGames, StatsSection):
    place_in_games = 30
    place_in_stats = 30

    async def open_games(self, tx: Transaction, server: int, player: int) -> Iterable[OpenGame]:
        return [
            OpenGame(
                wording.title(cup),
                state,
                channel,
                message,
                deadline=cup.closes_at if cup.terms.starts_at and not cup.seeds else None,
            )
            for cup, channel, message, _ in await finding.open_for(tx, server, player)
            if (state := _state(cup, player))
        ]

    async def stats_section(self, tx: Transaction, server: int, person: Person) -> str | None:
        record = await personal.record(tx, server, person.number)
        if not record.entered:
            return None
        figures = [
            tr_n("{count} entered", "{count} entered", record.entered),
            tr_n("{count} won", "{count} won", record.won),
            tr_n("{count} final", "{count} finals", record.finals),
        ]
        prizes = tr("{prizes} in prizes", prizes=Tokens(record.prizes)) if record.prizes else None
        return text.lines(f"**{tr('Cups')}**", " · ".join(figures), prizes)

    @on_press("cup-past")
    async def _past_cups(self, interaction: Interaction, whose: int, skip: int) -> None:
        """`whose` is a player's number, or 0 for everybody's."""
        server, skip = visitor_of(interaction).server, max(0, skip)
        async with self.database.read() as tx:
            sight = sight_of(interaction, await players.find(tx, server, interaction.user.id))
            cups = await finding.settled(
                tx, server, private.PAST_A_PAGE + 1, sight=sight, player=whose, skip=skip
            )
            champions = {found.cup.champion for found in cups if found.cup.champion}
            people = await players.numbered(tx, server, champions)
        await replies.turn_to(interaction, private.past_cups(cups, people, whose, skip))


def _state(cup: Cup, player: int) -> str | None:
    if cup.phase is Phase.ENTRIES:
        return tr("Taking entries")
    if (match := cup.next_match(player)) is None:
        return None
    name = wording.match_name(cup, match)
    if match.stage is Stage.AHEAD:
        return tr("{match}: waiting for your opponent", match=name)
    if match.stage is Stage.QUEUED:
        return tr("{match}: waiting for a table", match=name)
    return tr("{match}: at the table", match=name)
