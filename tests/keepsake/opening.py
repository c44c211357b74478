"""Puts a keepsake on either engine as its release left it, and opens it with today's code."""

import sqlite3
from contextlib import asynccontextmanager, closing
from graphlib import TopologicalSorter

from storage.database.engines import open_database, sqlite_path
from tests.keepsake import v1_0


@asynccontextmanager
async def open_keepsake(url, dump=v1_0.DUMP):
    """The database, migrated. `url` names a blank one, as the `database_url` fixture does."""
    path = sqlite_path(url)
    with closing(sqlite3.connect(path or ":memory:")) as old:
        old.executescript(dump.read_text(encoding="utf-8"))
        if path is None:
            await _copy_to_postgres(old, url)
    database = await open_database(url)
    try:
        yield database
    finally:
        await database.close()


async def _copy_to_postgres(old, url):
    """The dump holds the release's own statements, which were the same on both engines."""
    import psycopg

    def column(sql, *arguments):
        return [value for (value,) in old.execute(sql, arguments)]

    parents = {
        table: column('SELECT "table" FROM pragma_foreign_key_list(?)', table)
        for table in column("SELECT name FROM sqlite_master WHERE type = 'table'")
    }
    schema = "SELECT sql FROM sqlite_master WHERE tbl_name = ? AND sql NOT NULL ORDER BY type DESC"
    async with await psycopg.AsyncConnection.connect(url) as connection:
        for table in TopologicalSorter(parents).static_order():
            await connection.execute(";".join(column(schema, table)))
            async with connection.cursor().copy(f'COPY "{table}" FROM STDIN') as copy:
                for row in old.execute(f'SELECT * FROM "{table}"'):
                    await copy.write_row(row)
