"""Finding the rows that have fallen due, in every SQL table that has any."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.pubs import is_chat
from storage.database import NO_SERVER, Transaction
from storage.sql import marks


class Shards(NamedTuple):
    """The pubs that one process serves. Discord sends every chat's presses to shard 0."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def where(self, column: str = "server_id") -> str:
        """A SQL condition, by Discord's own formula. It takes `values`."""
        shard = f"CASE WHEN {column} < 0 THEN 0 ELSE ({column} >> 22) % ? END"
        return f"{shard} IN ({marks(self.ids)})"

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
    values: tuple[str, ...] = ()
    """For the placeholders in `condition`."""
    can_wait: bool = False
    """Whether no player is waiting for them, so that all other rows may go first."""
    head_start: int = 0
    """Once due, they queue as if they had been due for so many seconds more."""
    in_order: bool = False
    """Whether those due at one instant go by number. Every look must then read them all."""


class Due(NamedTuple):
    rows: DueRows
    server: int
    number: int


async def overdue(
    tx: Transaction,
    sources: Sequence[DueRows],
    shards: Shards,
    now: float,
    most: int,
    but_not: Collection[int] = (),
) -> list[Due]:
    """Up to `most` from each source, the most overdue first, leaving out some servers."""
    # With a bare `LIMIT ?`, newer SQLites plan it afresh each time, at 25 times the cost.
    selects = [
        f"""
        SELECT * FROM (
            SELECT {rows.column} + ? AS at, ? AS source,
                {rows.server} AS server, {rows.number} AS number
            FROM {rows.sql_table}
            WHERE {rows.column} <= ? AND {rows.condition} AND {shards.where(rows.server)}
                AND {rows.server} NOT IN (?{", ?" * len(but_not)})
            ORDER BY {rows.column}{", number" * rows.in_order} LIMIT ? + 0
        ) AS due_{index}
        """
        for index, rows in enumerate(sources)
    ]
    values: list[object] = []
    for index, rows in enumerate(sources):
        values += rows.after - rows.head_start, index, now - rows.after, *rows.values
        values += *shards.values, NO_SERVER, *but_not, most
    found = await tx.rows(f"{' UNION ALL '.join(selects)} ORDER BY at, server, number", *values)
    return [Due(sources[index], server, number) for _, index, server, number in found]
