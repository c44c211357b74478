"""What falls due: deadlines, messages that lag, and time owed for an outage."""

from collections.abc import Iterable
from typing import NamedTuple

from storage.database import Transaction
from storage.tables import REDRAW_AFTER, THE_TABLE

EXCUSED_LAG = 2 * REDRAW_AFTER
"""A message that lags for longer has kept players from their turn, so they get the time back."""


class Shards(NamedTuple):
    """The servers that one process serves."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def where(self, column: str = "server_id") -> str:
        """A SQL condition, by Discord's own formula."""
        ids = ", ".join(str(int(shard)) for shard in self.ids)
        return f"({column} >> 22) % {int(self.total)} IN ({ids})"


class Shown(NamedTuple):
    server: int
    number: int
    message: int
    version: int
    at: float


async def due(tx: Transaction, shards: Shards, now: float, most: int) -> list[tuple[int, int]]:
    """Servers and numbers, most overdue first. A table that cannot be shown waits for a redraw."""
    rows = await tx.rows(
        f"""
        SELECT * FROM (
            SELECT due_at AS at, server_id, number FROM tables
            WHERE due_at <= ? AND failed_redraws = 0 AND {shards.where()} ORDER BY due_at LIMIT ?
        ) AS deadlines
        UNION ALL
        SELECT * FROM (
            SELECT redraw_at, server_id, number FROM tables
            WHERE redraw_at <= ? AND {shards.where()} ORDER BY redraw_at LIMIT ?
        ) AS redraws
        ORDER BY at
        """,
        *(now, most, now, most),
    )
    return list(dict.fromkeys((server, number) for _, server, number in rows))


async def open_tables(tx: Transaction, shards: Shards) -> list[tuple[int, int, int]]:
    """The server, number and channel of each."""
    rows = await tx.rows(
        "SELECT server_id, number, channel_id FROM tables "
        f"WHERE closed_at IS NULL AND {shards.where()}"
    )
    return [(server, number, channel) for server, number, channel in rows]


async def count_open(tx: Transaction, shards: Shards) -> int:
    sql = f"SELECT COUNT(*) FROM tables WHERE closed_at IS NULL AND {shards.where()}"
    return int(await tx.value(sql))


async def note_shown(tx: Transaction, shown: Iterable[Shown]) -> None:
    rows = [(seen, (seen.server, seen.number, seen.message)) for seen in shown]
    await tx.run_many(
        "UPDATE tables SET owed = owed + (? - unseen_since), due_at = due_at + (? - unseen_since) "
        f"WHERE {THE_TABLE} AND message_id = ? AND closed_at IS NULL AND unseen_since < ?",
        [(seen.at, seen.at, *key, seen.at - EXCUSED_LAG) for seen, key in rows],
    )
    # A table that is owed time is drawn once more, to show its new deadline.
    behind = "version > ? OR owed > 0"
    await tx.run_many(
        f"""
        UPDATE tables SET failed_redraws = 0,
            unseen_since = CASE WHEN {behind} THEN CAST(? AS DOUBLE PRECISION) END,
            redraw_at = CASE WHEN {behind} THEN CAST(? AS DOUBLE PRECISION) END
        WHERE {THE_TABLE} AND message_id = ? AND unseen_since IS NOT NULL
        """,
        [(s.version, s.at, s.version, s.at + REDRAW_AFTER, *key) for s, key in rows],
    )


async def note_message(tx: Transaction, server: int, number: int, message: int | None) -> None:
    await tx.run(f"UPDATE tables SET message_id = ? WHERE {THE_TABLE}", message, server, number)


async def note_deleted(tx: Transaction, server: int, number: int, message: int) -> None:
    """Unless another message has taken its place already."""
    await tx.run(
        f"UPDATE tables SET message_id = NULL WHERE {THE_TABLE} AND message_id = ?",
        *(server, number, message),
    )


async def note_unseen(tx: Transaction, server: int, number: int, now: float) -> None:
    """Have the clock redraw an open table at once."""
    await tx.run(
        "UPDATE tables SET unseen_since = COALESCE(unseen_since, ?), redraw_at = ? "
        f"WHERE {THE_TABLE} AND closed_at IS NULL",
        *(now, now, server, number),
    )


async def note_failure(
    tx: Transaction, server: int, number: int, now: float, retry_at: float
) -> None:
    """Stop a table's clock until it has been redrawn."""
    await tx.run(
        "UPDATE tables SET failed_redraws = failed_redraws + 1, redraw_at = ?, "
        f"unseen_since = COALESCE(unseen_since, ?) WHERE {THE_TABLE}",
        *(retry_at, now, server, number),
    )


async def stop_redrawing(tx: Transaction, server: int, number: int) -> None:
    await tx.run(
        "UPDATE tables SET unseen_since = NULL, redraw_at = NULL, failed_redraws = 0 "
        f"WHERE {THE_TABLE}",
        *(server, number),
    )


async def owe(tx: Transaction, server: int, number: int, seconds: float) -> None:
    await tx.run(
        "UPDATE tables SET owed = owed + ?, due_at = due_at + ? "
        f"WHERE {THE_TABLE} AND closed_at IS NULL",
        *(seconds, seconds, server, number),
    )


async def beat(tx: Transaction, shards: Shards, now: float, excused: float) -> None:
    """Note that these shards are up. A silence longer than `excused` is owed to their tables."""
    for shard in shards.ids:
        # After a change in the number of shards, the old ones' last beat stands in.
        last = await tx.value(
            "SELECT MAX(at) FROM heartbeats WHERE shard_count <> ? OR shard = ?",
            shards.total,
            shard,
        )
        if last is not None and now - last > excused:
            own = Shards(shards.total, (shard,)).where()
            # A press that came in ahead of this beat ended the silence for its own table.
            silence = "(? - CASE WHEN changed_at > ? THEN changed_at ELSE ? END)"
            await tx.run(
                f"UPDATE tables SET owed = owed + {silence}, due_at = due_at + {silence} "
                "WHERE closed_at IS NULL AND changed_at < ? "
                f"AND {own}",
                *(now, last, last) * 2,
                now,
            )
            # A scheduled night may keep its time, which it can decide only if it is looked at now.
            await tx.run(
                "UPDATE tables SET unseen_since = COALESCE(unseen_since, ?), redraw_at = ? "
                f"WHERE closed_at IS NULL AND night = 1 AND phase = 'lobby' AND {own}",
                *(now, now),
            )
        await tx.run(
            "INSERT INTO heartbeats VALUES (?, ?, ?) "
            "ON CONFLICT (shard_count, shard) DO UPDATE SET at = excluded.at",
            *(shards.total, shard, now),
        )
