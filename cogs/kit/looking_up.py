"""What the cogs of the records share: finding what was asked for, out of the way of play."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from discord import Interaction, app_commands

from bot.limits import Busy, Throttle
from bot.pubbot import PubBot
from bot.visitor import Visitor
from cogs.kit import text
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.visibility import can_see
from rules.refusal import Refusal
from rules.text.messages import msg
from storage import players
from storage.contests.codec import Unreadable
from storage.database import Transaction
from storage.players import Person
from storage.table import tables
from storage.table.sitting import Sitting

PAGES_A_MINUTE = 300
MOST_WAITING = 100

GameNumber = app_commands.Range[int, 1]


class RecordsCog(PubCog):
    def __init__(self, bot: PubBot) -> None:
        super().__init__(bot)
        self._pages = Throttle("turn a page", PAGES_A_MINUTE, bot.now)
        self._turn = asyncio.Lock()
        self._waiting = 0

    @asynccontextmanager
    async def reading(self, visitor: Visitor) -> AsyncIterator[Transaction]:
        """A cog reads for one visitor at a time, so a crowd never takes every connection."""
        self._pages.spend(visitor.user_id)
        if self._waiting >= MOST_WAITING:
            raise Busy
        self._waiting += 1
        try:
            async with self._turn, self.database.read() as tx:
                yield tx
        finally:
            self._waiting -= 1


async def player_asked_about(
    tx: Transaction, visitor: Visitor, user: discord.User | discord.Member
) -> Person:
    if person := await players.find(tx, visitor.server, user.id):
        return person
    if user.id == visitor.user_id:
        raise Refusal(
            msg("You have not played here yet. `/play` opens a table."), code="never-played"
        )
    raise Refusal(
        msg(
            "{player} has not played here yet.",
            player=text.name_as_markup(user.display_name),
        ),
        code="player-never-played",
    )


async def settled_table(tx: Transaction, interaction: Interaction, number: int) -> Sitting:
    """No other table may be replayed or proved, as both rest on its secret.

    One that is out of their sight is refused as if there were none.
    """
    server = visitor_of(interaction).server
    try:
        sitting = await tables.load(tx, server, number)
    except Unreadable:
        raise Refusal(
            msg("Game {game} cannot be read, so it has no record.", game=number),
            code="record-unreadable",
        ) from None
    if sitting is None or not (
        sitting.person_of(interaction.user.id) or can_see(interaction, sitting.channel)
    ):
        raise Refusal(
            msg("There is no game {game} here. `/history` lists the games.", game=number),
            code="no-record",
        )
    if sitting.table.is_running:
        raise Refusal(
            msg("Game {game} has not finished. Its secret stays sealed until it has.", game=number),
            code="record-sealed",
        )
    if sitting.table.result is None:
        raise Refusal(
            msg("Game {game} was called off, so it has no record.", game=number),
            code="record-called-off",
        )
    return sitting
