"""Statements on one SQLite connection, and its errors in our words."""

import sqlite3
from collections.abc import AsyncGenerator, Iterable
from typing import Any

import aiosqlite

from storage.database import Row, StorageError, Transaction, Unavailable, Violation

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
        self._connection = connection
        self._thread_is_idle = self._is_small = False

    def expect_small(self) -> None:
        self._is_small = True

    async def run(self, sql: str, *args: Any) -> int:
        if self._is_small and self._thread_is_idle:
            return (await self._attempt(self._here, sql, args))[0]
        cursor = await self._attempt(self._connection.execute, sql, args)
        return max(cursor.rowcount, 0)

    async def run_soon(self, sql: str, *args: Any) -> None:
        if self._thread_is_idle:
            await self._attempt(self._here, sql, args)
        else:
            await self.run(sql, *args)

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        await self._attempt(self._connection.executemany, sql, list(rows))

    async def rows(self, sql: str, *args: Any) -> list[Row]:
        if self._is_small and self._thread_is_idle:
            return (await self._attempt(self._here, sql, args))[1]
        rows = await self._attempt(self._connection.execute_fetchall, sql, args)
        self._thread_is_idle = True
        return list(rows)

    async def batches(self, sql: str, size: int) -> AsyncGenerator[list[Row], None]:
        async with await self._attempt(self._connection.execute, sql) as cursor:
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

    async def _here(self, sql: str, args: Row) -> tuple[int, list[Row]]:
        """How many rows it changed, and its answer.

        Once a read has taken the lock, a small statement waits for nothing, and costs less than
        the trip to the connection's thread would.
        """
        cursor = self._connection._conn.execute(sql, args)
        rows = cursor.fetchall()
        return max(cursor.rowcount, 0), rows

    def raise_if_spoilt(self) -> None:
        if self._refusal:
            raise self._refusal

    def _translate(self, error: Exception) -> StorageError | None:
        unbindable = isinstance(error, OverflowError | UnicodeEncodeError)
        return translate(error) if unbindable or isinstance(error, sqlite3.Error) else None
