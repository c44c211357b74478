"""Which process serves which shards of a PostgreSQL database.

A lease is a row, as a pooler would hand a session's lock to somebody else. Its times are the
database's own, so the processes' clocks need not agree.
"""

import json
from math import gcd
from typing import NamedTuple

from storage.database import Transaction
from storage.due import Shards

SQL_TABLE = "leases"
TERM = 10.0
"""Seconds after its last renewal at which another process may take a lease."""

_NOW = "CAST(EXTRACT(EPOCH FROM clock_timestamp()) AS DOUBLE PRECISION)"
_IS_LIVE = f"ABS({_NOW} - renewed_at) < ?"  # the clock may have been put back


class Row(NamedTuple):
    holder: int
    shards: Shards
    renewed_at: float
    is_live: bool


async def every(tx: Transaction) -> list[Row]:
    sql = f"SELECT holder, shard_count, shards, renewed_at, {_IS_LIVE} FROM leases"
    return [
        Row(holder, Shards(total, tuple(json.loads(ids))), renewed_at, is_live)
        for holder, total, ids, renewed_at, is_live in await tx.rows(sql, TERM)
    ]


async def rivals(tx: Transaction, holder: int, shards: Shards) -> list[Row]:
    """Others' leases on any of the same servers."""
    return [row for row in await every(tx) if row.holder != holder and overlap(row.shards, shards)]


def overlap(one: Shards, other: Shards) -> bool:
    """Whether any server could belong to both, even if they count their shards differently."""
    common = gcd(one.total, other.total)
    return not {n % common for n in one.ids}.isdisjoint(n % common for n in other.ids)


async def take(tx: Transaction, holder: int, shards: Shards) -> bool:
    """Needs the turn of `NO_SERVER`. False if a rival's lease is live."""
    for rival in await rivals(tx, holder, shards):
        # Asked again under the row's lock, as a renewal takes no turn that others share.
        sql = f"DELETE FROM leases WHERE holder = ? AND NOT {_IS_LIVE}"
        if not await tx.run(sql, rival.holder, TERM):
            return False
    await release(tx, holder)  # an earlier try may have committed without being confirmed
    await tx.run(
        f"INSERT INTO leases (holder, shard_count, shards, renewed_at) VALUES (?, ?, ?, {_NOW})",
        *(holder, shards.total, json.dumps(shards.ids)),
    )
    return True


async def renew(tx: Transaction, holder: int) -> bool:
    """False if it has been taken away. One that has only run out is still its holder's."""
    return bool(await tx.run(f"UPDATE leases SET renewed_at = {_NOW} WHERE holder = ?", holder))


async def release(tx: Transaction, holder: int) -> None:
    await tx.run("DELETE FROM leases WHERE holder = ?", holder)


async def revoke_all(tx: Transaction) -> None:
    """So that a holder that is only stalled or cut off does not play on when it comes back."""
    if SQL_TABLE in await tx.tables():
        await tx.run("DELETE FROM leases")
