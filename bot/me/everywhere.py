"""One person's data in every pub at once, whichever process serves it.

The pubs are taken one at a time, so that none waits for the others.
"""

import logging
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from enum import Enum, auto

from bot.context import Context
from bot.limits import Busy
from bot.me import personal_data
from bot.visitor import Place, Visitor
from rules import pubs
from rules.refusal import Refusal
from storage.database import Unavailable, Unconfirmed
from storage.me import erasures, personal

log = logging.getLogger(__name__)


class Outcome(Enum):
    ERASED = auto()
    STILL_BARRED = auto()
    """They are erased, and their bar stands."""
    STAKED = auto()
    FAILED = auto()
    """The pub was busy or the database failed, so they may not be erased."""


async def pubs_knowing(context: Context, user_id: int) -> list[int]:
    """Where they are a player, or their keyed hash is kept."""
    async with context.database.read() as tx:
        playing = await personal.servers_of(tx, user_id)
        return sorted({*playing, *await erasures.servers_of(tx, user_id)})


async def as_json(
    context: Context, user_id: int, servers: Sequence[int]
) -> AsyncGenerator[str, None]:
    """One object, which lists what each of these pubs would export."""
    yield f'{{"user_id": "{user_id}", "servers": [\n'
    for index, server in enumerate(servers):
        yield "," if index else ""
        async with aclosing(personal_data.as_json(context, _visitor(server, user_id))) as pieces:
            async for piece in pieces:
                yield piece
    yield "]}\n"


async def export(context: Context, visitor: Visitor) -> personal_data.Export:
    servers = await pubs_knowing(context, visitor.user_id)
    return await personal_data.as_file(as_json(context, visitor.user_id, servers))


async def erase(context: Context, user_id: int) -> dict[int, Outcome]:
    """By pub. What stands in the way in one stops no other."""
    async with context.database.read() as tx:
        playing = await personal.servers_of(tx, user_id)
    return {server: await _erase_in(context, server, user_id) for server in playing}


async def _erase_in(context: Context, server: int, user_id: int) -> Outcome:
    try:
        person = await personal_data.erase(context, _visitor(server, user_id))
    except (Busy, Unavailable, Unconfirmed) as error:
        log.warning("%s: an erasure failed: %s", pubs.label(server), error)
        return Outcome.FAILED
    except Refusal as refusal:
        if refusal.code == personal_data.STAKED:
            return Outcome.STAKED
        if refusal.code == personal_data.NO_PLAYER:  # since they were listed
            return Outcome.ERASED
        raise
    return Outcome.STILL_BARRED if person.barred else Outcome.ERASED


def _visitor(server: int, user_id: int) -> Visitor:
    return Visitor(user_id, "", Place(server, 0), 0)
