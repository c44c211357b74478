"""The pools that a reader may be shown, without their entries."""

from typing import NamedTuple

from rules.pools import Pool
from storage.contests.rows import THE_ROW
from storage.database import Transaction
from storage.pools.rows import ENTERED, readable
from storage.servers.threads import Sight

_THEIRS = f"""number IN (
    SELECT pool FROM pool_entries WHERE server_id = ? AND player = ? AND {ENTERED}
    UNION ALL SELECT number FROM pools WHERE server_id = ? AND host = ?
)"""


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
    """The latest to end first. With `player`, only those that they entered or were the host of.

    One that was written off is left out, since nothing is known of it.
    """
    seen, values = _within(server, sight)
    if player:
        seen += f" AND {_THEIRS}"
        values += [server, player] * 2
    rows = await tx.rows(
        "SELECT number, closed_at, state FROM pools WHERE server_id = ? AND closed_at IS NOT NULL "
        f"AND phase IN ('settled', 'refunded') AND {seen} "
        "ORDER BY closed_at DESC, number DESC LIMIT ? OFFSET ?",
        *(server, *values, most, skip),
    )
    return [Ended(number, at, readable(state)) for number, at, state in rows]


async def any_ended(tx: Transaction, server: int, player: int | None, sight: Sight | None) -> bool:
    return bool(await ended(tx, server, 1, sight=sight, player=player))


async def is_in_sight(tx: Transaction, server: int, number: int, sight: Sight | None) -> bool:
    seen, values = _within(server, sight)
    sql = f"SELECT 1 FROM pools WHERE {THE_ROW} AND {seen}"
    return bool(await tx.value(sql, server, number, *values))


def _within(server: int, sight: Sight | None) -> tuple[str, list[int | None]]:
    """A SQL condition, and its values."""
    if sight is None:
        return "TRUE", []
    seen = f"({sight.covers('pools')} OR {_THEIRS})"
    return seen, [*sight.channels, *[server, sight.player] * 2]
