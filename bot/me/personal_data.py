"""Handing a player their data, erasing it, and deleting the pubs that the bot has left."""

import gzip
import io
import json
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from typing import NamedTuple

from bot.context import Context
from bot.visitor import Visitor
from rules.pubs import is_chat
from rules.refusal import Refusal
from rules.text.messages import Channel, msg
from rules.text.words import listed
from rules.tokens import HOUSE, Reason, Transfer, wallet
from storage import ledger, players
from storage.database import Transaction
from storage.due import DueRows, Shards
from storage.me import erasures, personal
from storage.players import Person
from storage.servers import removals
from storage.table import tables

LARGEST_EXPORT = 8 * 2**20
"""Under Discord's 10 MiB for a file."""
KEPT_AFTER_REMOVAL = 30 * 24 * 60 * 60
CHAT_KEPT_FOR = 367 * 24 * 60 * 60
"""The longest year, and the day in which no further use is noted."""
TO_PURGE = DueRows(
    "servers", "removed_at", after=KEPT_AFTER_REMOVAL, server="id", number="id", can_wait=True
)
ROWS_A_BATCH = 1_000
STAKED, NO_PLAYER = "erase-while-staked", "nothing-to-erase"
"""The codes with which an erasure is refused."""

_encode = json.JSONEncoder(ensure_ascii=False).encode


class Export(NamedTuple):
    filename: str
    content: bytes


async def export(context: Context, visitor: Visitor, largest: int = LARGEST_EXPORT) -> Export:
    """JSON, which comes compressed if it would be too large. Asking stores nothing."""
    return await as_file(as_json(context, visitor), largest)


async def as_file(pieces: AsyncGenerator[str, None], largest: int = LARGEST_EXPORT) -> Export:
    packed, size = io.BytesIO(), 0
    async with aclosing(pieces):
        with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as packing:
            async for piece in pieces:
                size += packing.write(piece.encode())
                if packed.tell() > largest:
                    break
    if packed.tell() > largest:
        raise Refusal(
            msg(
                "Your data is too large for Discord to carry, even compressed. Ask whoever "
                "runs this bot for a copy."
            ),
            code="export-too-large",
        )
    if size > largest:
        return Export("pubdice.json.gz", packed.getvalue())
    return Export("pubdice.json", gzip.decompress(packed.getvalue()))


async def erasable(tx: Transaction, visitor: Visitor, *, even_if_staked: bool = False) -> Person:
    person = await players.find(tx, visitor.server, visitor.user_id)
    if person is None:
        raise Refusal(
            msg("There is nothing to erase: no player here has your id."),
            code=NO_PLAYER,
        )
    if not even_if_staked and (
        numbers := await tables.still_staked(tx, visitor.server, person.number)
    ):
        if is_chat(visitor.server):
            raise Refusal(
                msg(
                    "You have a seat or a bet at this chat's table. You can erase your data "
                    "once you have left, or the game is over."
                ),
                code=STAKED,
            )
        channels = await tables.open_channels(tx, visitor.server)
        where = listed(Channel(channels[number]) for number in sorted(numbers))
        raise Refusal(
            msg(
                "You have a seat or a bet in {where}. You can erase your data once you "
                "have left, or the game is over.",
                where=where,
            ),
            code=STAKED,
        )
    return person


async def erase(context: Context, visitor: Visitor, *, even_if_staked: bool = False) -> Person:
    """Returns who they were. A table goes on without them, and pays their share to the house."""
    server = visitor.server
    async with context.serving(server) as tx:
        person = await erasable(tx, visitor, even_if_staked=even_if_staked)
        player, now = person.number, context.now()
        await context.contests.erase(tx, server, player)
        if balance := await ledger.balance(tx, server, wallet(player)):
            handed_back = Transfer(wallet(player), HOUSE, balance, Reason.ERASED)
            await ledger.post(tx, server, handed_back, key=f"erased:{player}", now=now)
        used = await personal.limits_used(tx, server, player, now)
        await erasures.keep(
            tx, server, visitor.user_id, player, now, barred=person.barred, limits=used
        )
        await personal.forget(tx, server, player, now)
    return person


async def note_removed(context: Context, server: int) -> None:
    async with context.database.write(server) as tx:
        await removals.note_removed(tx, server, context.now())


async def note_returned(context: Context, server: int) -> None:
    """Cancel the deletion. Half a ledger is no use, so one that has begun is finished instead."""
    async with context.database.write(server) as tx:
        if await removals.reprieve(tx, server):
            return
        plan = await removals.plan(tx)
    while await _delete_some(context, server, plan):
        pass


async def note_only_commands(context: Context, server: int) -> None:
    """A command was used in a server that the bot is not in, so its data is still wanted."""
    await note_returned(context, server)
    async with context.database.write(server) as tx:
        await removals.note_only_commands(tx, server, context.now())


async def note_chat_used(context: Context, chat: int) -> None:
    async with context.database.write(chat) as tx:
        if await removals.put_off(tx, chat, _overdue(context) + CHAT_KEPT_FOR):
            return
    await note_returned(context, chat)
    await note_chat_used(context, chat)


async def call_roll(context: Context, shards: Shards, is_in: Callable[[int], bool]) -> None:
    """Catch up with the servers that came or went while these shards were down."""
    async with context.database.read() as tx:
        known = await removals.known(tx, shards)
    for server, was_in in known.items():
        if is_in(server) != was_in:
            await (note_removed if was_in else note_returned)(context, server)


async def purge_some(context: Context, server: int) -> None:
    """One batch. Until the last, the server falls due again at once."""
    async with context.database.read() as tx:
        plan = await removals.plan(tx)
    await _delete_some(context, server, plan)


async def _delete_some(context: Context, server: int, plan: removals.Plan) -> bool:
    async with context.database.write(server) as tx:
        return await removals.delete_some(tx, server, plan, _overdue(context), ROWS_A_BATCH)


def _overdue(context: Context) -> float:
    return context.now() - KEPT_AFTER_REMOVAL


async def as_json(context: Context, visitor: Visitor) -> AsyncGenerator[str, None]:
    """One object, in pieces, with a line for each entry of its lists."""
    async with context.database.read() as tx:
        found = await personal.summary(tx, visitor.server, visitor.user_id)
        if player := found["player"]:
            found |= personal.lists(tx, visitor.server, player["number"])
            for kind in context.contests:
                found |= kind.export(tx, visitor.server, player["number"])
        async for piece in _pieces(found, "\n"):
            await context.writers.make_way()
            yield piece
        yield "\n"


async def _pieces(value: object, margin: str) -> AsyncIterator[str]:
    """JSON, in which a list may be an iterator of pages. Only one page is held at a time."""
    inner, comma = f"{margin}  ", ""
    if isinstance(value, dict) and value:
        yield "{"
        for name, part in value.items():
            yield f"{comma}{inner}{_encode(name)}: "
            async for piece in _pieces(part, inner):
                yield piece
            comma = ","
        yield f"{margin}}}"
    elif isinstance(value, AsyncIterator):
        yield "["
        async for page in value:
            yield comma + ",".join(inner + _encode(row) for row in page)
            comma = ","
        yield f"{margin}]" if comma else "]"
    else:
        yield json.dumps(value, indent=2, ensure_ascii=False).replace("\n", margin)
