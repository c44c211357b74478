"""Statements on one SQLite connection, and its errors in our words."""

import sqlite3
from collections.abc import AsyncGenerator, Iterable
from typing import Any

import aiosqlite

from storage.database import Row, StorageError, Transaction, Unavailable, Violation
from storage.database.engines._sqlite_connection import After, Write

REFUSALS = (sqlite3.Error, OverflowError, UnicodeEncodeError)
"""What the driver raises, the last two for a value that it cannot bind."""
_PASSING_FAULTS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PROTOCOL,
}


class Damaged(StorageError):
    """The file is corrupt, or was never a SQLite database."""


def result_code(error: Exception) -> int:
    """SQLite's primary result code for an error, or 0 if it has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def translate(error: Exception) -> StorageError:
    if isinstance(error, sqlite3.IntegrityError):
        return Violation(str(error))
    if isinstance(error, OSError) or result_code(error) in _PASSING_FAULTS:
        return Unavailable(str(error))
    if result_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return Damaged(str(error))
    return StorageError(str(error))


class SqliteTransaction(Transaction):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__()
        self._connection = connection
        self._unsent: list[Write] = []

    async def run(self, sql: str, *args: Any) -> int:
        self._foreseen.clear()
        cursor = await self._attempt(self._connection.execute, sql, self.after_unsent(args))
        return max(cursor.rowcount, 0)

    async def run_soon(self, sql: str, *args: Any) -> None:
        self.raise_if_spoilt()
        self._foreseen.clear()
        self._unsent.append((sql, args))

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        self._foreseen.clear()
        await self._attempt(self._connection.executemany, sql, self.after_unsent(list(rows)))

    async def rows(self, sql: str, *args: Any) -> list[Row]:
        fetch = self._connection.execute_fetchall
        return list(await self._attempt(fetch, sql, self.after_unsent(args)))

    async def batches(self, sql: str, size: int) -> AsyncGenerator[list[Row], None]:
        cursor = await self._attempt(self._connection.execute, sql, self.after_unsent())
        async with cursor:
            while batch := await self._attempt(cursor.fetchmany, size):
                yield list(batch)

    async def tables(self) -> dict[str, set[str]]:
        tables: dict[str, set[str]] = {}
        for name, parent in await self.rows(
            'SELECT name, "table" FROM sqlite_master LEFT JOIN pragma_foreign_key_list(name)'
            " WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
        ):
            tables.setdefault(name, set()).update([parent] if parent else [])
        return tables

    async def columns(self, table: str) -> list[str]:
        return [row[0] for row in await self.rows("SELECT name FROM pragma_table_info(?)", table)]

    def after_unsent(self, values: object = ()) -> After:
        """A statement's values, with the writes that have waited to travel with it."""
        writes, self._unsent = self._unsent, []
        return After(writes, values)

    def raise_if_spoilt(self) -> None:
        if self._refusal:
            raise self._refusal

    def _translate(self, error: Exception) -> StorageError | None:
        return translate(error) if isinstance(error, REFUSALS) else None
