"""Copies every row of one database into another, whatever their engines."""

from contextlib import aclosing
from graphlib import TopologicalSorter

from storage.database import (
    NO_SERVER,
    Database,
    StorageError,
    Transaction,
    Unusable,
    facts,
    leases,
    lineage,
)
from storage.database.migrate import HISTORY
from storage.database.progress import Progress, unreported
from storage.sql import marks

BATCH = 1000
NOT_EMPTY = (
    "The target is not empty, so nothing was copied. "
    "Give `pubdice copy` a new file or an empty database."
)


async def copy(
    source: Database, target: Database, progress: Progress = unreported, *, replace: bool = False
) -> int:
    """Copy one snapshot of `source` into `target`, all or nothing. Returns the rows.

    The target must be empty, unless its rows are to be replaced.
    """
    async with source.read() as snapshot, target.write(NO_SERVER) as transaction:
        await transaction.take_every_turn()
        tables = _parents_first(await transaction.tables())
        if replace:
            await transaction.empty(tables)
        tables = [table for table in tables if table != leases.SQL_TABLE]  # nobody serves a copy
        for table in tables:
            if await transaction.row(f'SELECT 1 FROM "{table}" LIMIT 1'):
                raise Unusable(NOT_EMPTY)
        rows = sum([await _copy_table(table, snapshot, transaction, progress) for table in tables])
        if "facts" in tables:
            await facts.drop(transaction, lineage.HOME)  # a move is not a restore
        return rows


def _parents_first(tables: dict[str, set[str]]) -> list[str]:
    parents = {table: tables[table] - {table} for table in tables if table != HISTORY}
    return list(TopologicalSorter(parents).static_order())


async def _copy_table(
    table: str, source: Transaction, target: Transaction, progress: Progress
) -> int:
    columns = await target.columns(table)
    names = ", ".join(f'"{column}"' for column in columns)
    insert = f'INSERT INTO "{table}" ({names}) VALUES ({marks(columns)})'
    count, sent = f'SELECT COUNT(*) FROM "{table}"', 0
    expected: int = await source.value(count)
    async with aclosing(source.batches(f'SELECT {names} FROM "{table}"', BATCH)) as batches:
        async for batch in batches:
            await target.run_many(insert, batch)
            sent += len(batch)
            progress(f"Copying {table}: {sent:,} of {expected:,} rows")
    if (arrived := await target.value(count)) != expected:
        raise StorageError(f"{arrived} of the {expected} rows of {table} arrived; none was kept")
    return expected
