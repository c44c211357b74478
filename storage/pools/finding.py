"""The pools that a reader may be shown, without their entries."""

from typing import NamedTuple

from rules.pools import Pool
from storage.contests.codec import Unreadable
from storage.contests.rows import THE_ROW
from storage.database import Transaction
from storage.pools.rows import ROWS
from storage.servers.threads import Sight

_ENTERED = (
    "number IN (SELECT pool FROM pool_entries WHERE server_id = ? AND player = ? AND amount > 0)"
)


class Ended(NamedTuple):
    number: int
    at: float
    pool: Pool | None
    """None if it is damaged."""


async def ended(
    tx: Transaction,
    server: int,
    most: int,
    *,
    sight: Sight | None,
    player: int | None = None,
    skip: int = 0,
) -> list[Ended]:
    """The latest to end first. With `player`, only those that they entered or were the host of."""
    seen, values = _within(server, sight)
    if player:
        seen += f" AND (host = ? OR {_ENTERED})"
        values += [player, server, player]
    rows = await tx.rows(
        "SELECT number, closed_at, state FROM pools WHERE server_id = ? AND closed_at IS NOT NULL "
        f"AND phase IN ('settled', 'refunded') AND {seen} "
        "ORDER BY closed_at DESC, number DESC LIMIT ? OFFSET ?",
        *(server, *values, most, skip),
    )
    return [Ended(number, at, _readable(state)) for number, at, state in rows]


async def is_in_sight(tx: Transaction, server: int, number: int, sight: Sight | None) -> bool:
    seen, values = _within(server, sight)
    sql = f"SELECT 1 FROM pools WHERE {THE_ROW} AND {seen}"
    return bool(await tx.value(sql, server, number, *values))


def _within(server: int, sight: Sight | None) -> tuple[str, list[int | None]]:
    """A SQL condition, and its values."""
    if sight is None:
        return "TRUE", []
    seen = f"({sight.covers('pools')} OR host = ? OR {_ENTERED})"
    return seen, [*sight.channels, sight.player, server, sight.player]


def _readable(state: str) -> Pool | None:
    try:
        return ROWS.codec.decode_state(state)
    except Unreadable:
        return None
