"""Finding the rows that have fallen due, in every SQL table that has any."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.pubs import is_chat
from storage.database import Transaction


class Shards(NamedTuple):
    """The pubs that one process serves. Discord sends every chat's presses to shard 0."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def where(self, column: str = "server_id") -> str:
        """A SQL condition, by Discord's own formula. It takes `values`."""
        shard = f"CASE WHEN {column} < 0 THEN 0 ELSE ({column} >> 22) % ? END"
        return f"{shard} IN ({', '.join('?' * len(self.ids))})"

    @property
    def values(self) -> tuple[int, ...]:
        return (self.total, *self.ids)

    def shard_of(self, server: int) -> int:
        return 0 if is_chat(server) else (server >> 22) % self.total


class DueRows(NamedTuple):
    """The rows of a SQL table that fall due at the time in `column`, which needs an index."""

    sql_table: str
    column: str = "due_at"
    condition: str = "1 = 1"
    after: int = 0
    """Seconds to add to that time."""
    server: str = "server_id"
    number: str = "number"


class Due(NamedTuple):
    rows: DueRows
    server: int
    number: int


async def overdue(
    tx: Transaction, sources: Sequence[DueRows], shards: Shards, now: float, most: int
) -> list[Due]:
    """Up to `most` from each source, the most overdue first, in one statement."""
    selects = [
        f"""
        SELECT * FROM (
            SELECT {rows.column} + ? AS at, ? AS source,
                {rows.server} AS server, {rows.number} AS number
            FROM {rows.sql_table}
            WHERE {rows.column} <= ? AND {rows.condition} AND {shards.where(rows.server)}
            ORDER BY {rows.column} LIMIT ?
        ) AS due_{index}
        """
        for index, rows in enumerate(sources)
    ]
    found = await tx.rows(
        f"{' UNION ALL '.join(selects)} ORDER BY at, server, number",
        *(
            value
            for index, rows in enumerate(sources)
            for value in (rows.after, index, now - rows.after, *shards.values, most)
        ),
    )
    return [Due(sources[index], server, number) for _, index, server, number in found]
