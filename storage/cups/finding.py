"""Lists of a server's cups. One that cannot be read is left out."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from rules.cups import Cup
from storage.contests.codec import Unreadable
from storage.cups.rows import ROWS
from storage.database import Row, Transaction
from storage.servers.threads import Sight

_SELECT = "SELECT state, channel_id, message_id, closed_at FROM cups WHERE server_id = ?"
_ENTERED = "number IN (SELECT cup FROM cup_entries WHERE server_id = ? AND player = ?)"


class Found(NamedTuple):
    cup: Cup
    channel: int
    message: int | None
    closed_at: float | None


async def still_open(tx: Transaction, server: int) -> list[Found]:
    return _read(await tx.rows(f"{_SELECT} AND closed_at IS NULL ORDER BY number", server))


async def open_for(tx: Transaction, server: int, player: int) -> list[Found]:
    """Those that they have entered or are the host of."""
    sql = f"{_SELECT} AND closed_at IS NULL AND (host = ? OR {_ENTERED}) ORDER BY number"
    return _read(await tx.rows(sql, server, player, server, player))


async def settled(
    tx: Transaction,
    server: int,
    most: int,
    *,
    sight: Sight | None,
    player: int | None = None,
    skip: int = 0,
) -> list[Found]:
    """The latest first."""
    theirs = f"AND {_ENTERED}" if player else ""
    values: list[int | None] = [server, player] if player else []
    if sight:
        theirs += f" AND ({sight.covers('cups')} OR host = ? OR {_ENTERED})"
        values += [*sight.channels, sight.player, server, sight.player]
    sql = f"{_SELECT} AND phase = 'settled' {theirs} ORDER BY number DESC LIMIT ? OFFSET ?"
    return _read(await tx.rows(sql, server, *values, most, skip))


async def any_settled(
    tx: Transaction, server: int, player: int | None, sight: Sight | None
) -> bool:
    return bool(await settled(tx, server, 1, sight=sight, player=player))


def _read(rows: Iterable[Row]) -> list[Found]:
    found = []
    for state, channel, message, closed_at in rows:
        with suppress(Unreadable):
            found.append(Found(ROWS.codec.decode_state(state), channel, message, closed_at))
    return found
