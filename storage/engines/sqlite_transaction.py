"""Statements on one SQLite connection, and its errors in our words."""

import sqlite3
from collections.abc import AsyncGenerator, Callable, Iterable
from typing import Any

import aiosqlite

from storage.database import Row, StorageError, Transaction, Unavailable, Violation
from storage.engines._sqlite_connection import Connection, Driver

_FEW_ROWS = 100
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
        self._is_small = False

    def expect_small(self) -> None:
        self._is_small = True

    async def run(self, sql: str, *args: Any) -> int:
        if self._is_small and (driver := self._at_hand()):
            return max(self._here(driver.execute, sql, args)[0], 0)
        cursor = await self._attempt(self._connection.execute, sql, args)
        return max(cursor.rowcount, 0)

    async def run_soon(self, sql: str, *args: Any) -> None:
        if driver := self._at_hand():
            self._here(driver.execute, sql, args)
        else:
            await self.run(sql, *args)

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        listed = list(rows)
        if self._is_small and len(listed) <= _FEW_ROWS and (driver := self._at_hand()):
            self._here(driver.executemany, sql, listed)
        else:
            await self._attempt(self._connection.executemany, sql, listed)

    async def rows(self, sql: str, *args: Any) -> list[Row]:
        if self._is_small and (driver := self._at_hand()):
            return self._here(driver.execute, sql, args)[1]
        return list(await self._attempt(self._connection.execute_fetchall, sql, args))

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

    def _at_hand(self) -> Driver | None:
        """A small statement that waits for no lock costs less than a trip to the thread would."""
        self.raise_if_spoilt()
        return self._connection.at_hand() if isinstance(self._connection, Connection) else None

    def _here(
        self, execute: Callable[[str, Any], sqlite3.Cursor], sql: str, args: object
    ) -> tuple[int, list[Row]]:
        """How many rows it changed, and its answer."""
        try:
            cursor = execute(sql, args)
            rows = cursor.fetchall()
        except BaseException as error:
            self._spoil(error)
            raise
        return cursor.rowcount, rows

    def raise_if_spoilt(self) -> None:
        if self._refusal:
            raise self._refusal

    def _translate(self, error: Exception) -> StorageError | None:
        unbindable = isinstance(error, OverflowError | UnicodeEncodeError)
        return translate(error) if unbindable or isinstance(error, sqlite3.Error) else None
