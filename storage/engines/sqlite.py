"""SQLite: one writer and a few readers, each a connection with a thread of its own."""

import asyncio
import sqlite3
from collections.abc import AsyncGenerator, AsyncIterator, Iterable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Literal, Self

import aiosqlite

from storage.database import Database, Row, StorageError, Transaction, Unavailable, Violation

READERS = 4

_WRITER_SETTINGS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",  # what a player erases leaves the file too
    "journal_size_limit = 16777216",  # give back what the log grew by during a long read
)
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


class SqliteTransaction(Transaction):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, *args: Any) -> int:
        cursor = await self._attempt(self._connection.execute, sql, args)
        return max(cursor.rowcount, 0)

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        await self._attempt(self._connection.executemany, sql, list(rows))

    async def rows(self, sql: str, *args: Any) -> list[Row]:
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

    async def commit(self) -> None:
        await self._attempt(self._connection.commit)

    def _translate(self, error: Exception) -> StorageError | None:
        unbindable = isinstance(error, OverflowError | UnicodeEncodeError)
        return translate(error) if unbindable or isinstance(error, sqlite3.Error) else None


class _Pool:
    """Lends connections, first come first served."""

    def __init__(self, connections: list[aiosqlite.Connection], patience: float) -> None:
        self._idle = connections
        self._size = len(connections)
        self._turns = asyncio.Semaphore(self._size)
        self._patience = patience
        self._closed = False

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        connection = await self._borrow()
        transaction = SqliteTransaction(connection)
        try:
            yield transaction
            await transaction.commit()
        except BaseException:
            # The thread works in order, so even if this wait is cancelled in its turn,
            # the rollback comes before the next borrower's first statement.
            await connection.rollback()
            raise
        finally:
            transaction.end()
            self._idle.append(connection)
            self._turns.release()

    async def close(self) -> None:
        connections: list[aiosqlite.Connection] = []
        with suppress(Unavailable):
            while len(connections) < self._size:
                connections.append(await self._borrow())
        self._closed = True
        for _ in connections:
            self._turns.release()

    async def _borrow(self) -> aiosqlite.Connection:
        try:
            async with asyncio.timeout(self._patience):
                await self._turns.acquire()
        except TimeoutError:
            raise Unavailable("the database has been busy for too long") from None
        if self._closed:
            self._turns.release()
            raise Unavailable("the database is closed")
        return self._idle.pop()


class SqliteDatabase(Database):
    def __init__(self, writer: _Pool, readers: _Pool, held: AsyncExitStack) -> None:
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
            pools = []
            for size, begin, settings in (
                (1, "BEGIN IMMEDIATE", _WRITER_SETTINGS),
                (READERS, "BEGIN", ("query_only = ON",)),
            ):
                connections = []
                for _ in range(size):
                    connections.append(await _connect(uri, begin, settings, patience))
                    stack.push_async_callback(connections[-1].close)
                pools.append(_Pool(connections, patience))
                stack.push_async_callback(pools[-1].close)
            writer, readers = pools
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
