"""Locks on rows, for a writer that has not taken their servers' turns.

Such a writer cannot deadlock as long as it never waits for one row while it holds another.
On SQLite there is nothing to do, since a writer has the whole database to itself.
"""

from collections.abc import Sequence

from storage.database import Transaction
from storage.engines.sqlite_transaction import SqliteTransaction

ServerAndNumber = tuple[int, int]


async def take_free(
    tx: Transaction, sql_table: str, rows: Sequence[ServerAndNumber]
) -> set[ServerAndNumber]:
    """Lock and return those that nobody else holds. One that does not exist may be left out."""
    if isinstance(tx, SqliteTransaction):
        return set(rows)
    taken = await tx.rows(
        f"SELECT server_id, number FROM {sql_table} WHERE (server_id, number) IN "
        "(SELECT * FROM unnest(CAST(? AS BIGINT[]), CAST(? AS BIGINT[]))) "
        "FOR NO KEY UPDATE SKIP LOCKED",
        [server for server, _ in rows],
        [number for _, number in rows],
    )
    return {(server, number) for server, number in taken}


async def wait_for(tx: Transaction, sql_table: str, row: ServerAndNumber) -> None:
    """Lock the only row that this transaction will write."""
    if not isinstance(tx, SqliteTransaction):
        sql = f"SELECT 1 FROM {sql_table} WHERE server_id = ? AND number = ? FOR NO KEY UPDATE"
        await tx.rows(sql, *row)
