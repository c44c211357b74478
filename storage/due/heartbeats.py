"""When each shard was last known to be up and in touch with Discord."""

from rules.pubs import is_chat
from storage.database import Transaction


async def note(tx: Transaction, total: int, shard: int, now: float) -> float | None:
    """Returns the time of the heartbeat before, which is later if the system's clock went back."""
    # After a change in the number of shards, the old ones' last beat stands in.
    theirs = "(shard_count <> ? OR shard = ?)"
    last: float | None = await tx.value(
        f"SELECT MAX(at) FROM heartbeats WHERE {theirs}", total, shard
    )
    if last is not None and last > now:
        await tx.run(
            f"UPDATE heartbeats SET at = ? WHERE at > ? AND {theirs}", now, now, total, shard
        )
    await tx.run(
        "INSERT INTO heartbeats (shard_count, shard, at) VALUES (?, ?, ?) "
        "ON CONFLICT (shard_count, shard) DO UPDATE SET at = excluded.at",
        *(total, shard, now),
    )
    return last


async def last_for(tx: Transaction, server: int) -> float | None:
    last: float | None = await tx.value(
        "SELECT MAX(at) FROM heartbeats WHERE shard = CAST(? AS BIGINT) % shard_count",
        0 if is_chat(server) else server >> 22,
    )
    return last
