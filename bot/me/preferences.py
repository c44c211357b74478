"""A player's own settings."""

from dataclasses import replace

from bot.context import Context
from bot.visitor import Visitor
from storage import players
from storage.due import live_messages
from storage.due.live_messages import Key
from storage.players import Person
from storage.table import tables


async def choose(
    context: Context,
    visitor: Visitor,
    *,
    pings: bool | None,
    text_board: bool | None,
    pace: str | None = None,
    language: str | None = None,
) -> Person:
    """None leaves a setting as it is, and an empty `pace` or `language` forgets the choice.

    A change has the player's open tables redrawn.
    """
    server = visitor.server
    async with context.serving(server) as tx:
        before = await context.enrol(tx, visitor)
        after = replace(
            before,
            pings=before.pings if pings is None else pings,
            text_board=before.text_board if text_board is None else text_board,
            pace=before.pace if pace is None else pace or None,
            language=before.language if language is None else language or None,
        )
        if after != before:
            await players.save(tx, server, after)
            for number in await tables.stakes_of(tx, server, after.number):
                await live_messages.note_behind(tx, Key(tables.KIND, server, number), context.now())
        return after
