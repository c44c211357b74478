"""SQLite: one writer and a few readers, each a connection with a thread of its own."""

import sqlite3
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from pathlib import Path
from typing import Literal, Self

import aiosqlite

from storage.database import Database, Transaction
from storage.database.engines import _sqlite_connection
from storage.database.engines.sqlite_transaction import Damaged, translate
from storage.database.engines.sqlite_turns import Readers, Writer

READERS = 4

_WRITER_SETTINGS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",  # what a player erases leaves the file too
    "temp_store = MEMORY",  # for the savepoints of writers who share a commit
    "journal_size_limit = 16777216",  # give back what the log grew by during a long read
)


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
                try:
                    connection = await _sqlite_connection.connect(uri, begin, settings, patience)
                except sqlite3.Error as error:
                    raise translate(error) from error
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
