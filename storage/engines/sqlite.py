"""SQLite: one writer and a few readers, each a connection with a thread of its own."""

import asyncio
import sqlite3
from collections.abc import Iterable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from pathlib import Path
from typing import Any, Literal, Self

import aiosqlite

from storage.database import Database, Transaction
from storage.engines.sqlite_transaction import Damaged, translate
from storage.engines.sqlite_turns import Readers, Writer

READERS = 4

_WRITER_SETTINGS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",  # what a player erases leaves the file too
    "temp_store = MEMORY",  # for the savepoints of writers who share a commit
    "journal_size_limit = 16777216",  # give back what the log grew by during a long read
)


class _Connection(sqlite3.Connection):
    """Sends BEGIN along with a transaction's first statement, which saves a trip to its thread."""

    begin = "BEGIN"

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        if not self.in_transaction:
            super().execute(self.begin)
        return super().execute(sql, parameters)

    def executemany(self, sql: str, parameters: Any, /) -> sqlite3.Cursor:
        if not self.in_transaction:
            super().execute(self.begin)
        return super().executemany(sql, parameters)

    def commit(self) -> None:
        """A commit that fails must not leave its work for the next one."""
        try:
            super().commit()
        except sqlite3.Error:
            self.rollback()
            raise


async def _connect(
    uri: str, begin: str, settings: Iterable[str], patience: float
) -> aiosqlite.Connection:
    def connect() -> _Connection:
        connection = sqlite3.connect(
            uri,
            uri=True,
            factory=_Connection,
            timeout=patience,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=256,
        )
        connection.begin = begin
        try:
            for setting in settings:
                connection.cursor().execute(f"PRAGMA {setting}").close()
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    # Connect first: when aiosqlite fails to, its thread can outlive the event loop, noisily.
    try:
        connection = await asyncio.to_thread(connect)
    except sqlite3.Error as error:
        raise translate(error) from error
    return await aiosqlite.Connection(lambda: connection, iter_chunk_size=64)


class SqliteDatabase(Database):
    def __init__(self, writer: Writer, readers: Readers, held: AsyncExitStack) -> None:
        self._writer = writer
        self._readers = readers
        self._held = held

    @classmethod
    async def connect(
        cls,
        path: Path,
        mode: Literal["ro", "rw"],
        patience: float,
        held: AsyncExitStack | None = None,
    ) -> Self:
        """Connect to a file that exists. Whatever `held` holds is released on closing."""
        uri = f"{path.as_uri()}?mode={mode}"
        async with held or AsyncExitStack() as stack:

            async def connect(begin: str, *settings: str) -> aiosqlite.Connection:
                connection = await _connect(uri, begin, settings, patience)
                stack.push_async_callback(connection.close)
                return connection

            writer = Writer(await connect("BEGIN IMMEDIATE", *_WRITER_SETTINGS), patience)
            stack.push_async_callback(writer.close)
            connections = [await connect("BEGIN", "query_only = ON") for _ in range(READERS)]
            readers = Readers(connections, patience)
            stack.push_async_callback(readers.close)
            return cls(writer, readers, stack.pop_all())

    def write(self, server: int) -> AbstractAsyncContextManager[Transaction]:
        return self._writer.transaction()

    def read(self) -> AbstractAsyncContextManager[Transaction]:
        return self._readers.transaction()

    async def integrity(self) -> list[str]:
        try:
            async with self.read() as snapshot:
                damage = await snapshot.rows("PRAGMA integrity_check")
                orphans = await snapshot.rows(
                    'SELECT "table", parent, COUNT(*) FROM pragma_foreign_key_check GROUP BY 1, 2'
                )
        except Damaged as error:
            return [str(error)]
        return [line for (text,) in damage if text != "ok" for line in text.splitlines()] + [
            f"{count} row(s) of {table} point to a missing row of {parent}"
            for table, parent, count in orphans
        ]

    async def close(self) -> None:
        await self._held.aclose()
