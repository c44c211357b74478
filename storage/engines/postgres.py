"""PostgreSQL: a pool for writers, a pool for readers, and an advisory lock for each server."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator, Iterable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import asyncpg

from storage.database import (
    Database,
    Row,
    StorageError,
    Transaction,
    Unavailable,
    Unusable,
    Violation,
)
from storage.migrate import checked_version, migrate, migrations

if TYPE_CHECKING:
    from asyncpg.pool import PoolConnectionProxy

WRITERS = 8
READERS = 4
LONG_JOB = 3600.0  # seconds allowed to a migration's or a guest's statement
NAME = "The PostgreSQL database"

_PLACEHOLDER = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/|(\?)""", re.DOTALL)
_DRIVER_ERRORS = (
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    OSError,
)
# SQLSTATE classes: connection, deadlock, resources, locks, shutdown and I/O.
_PASSING_FAULTS = ("08", "40", "53", "55", "57", "58")


@lru_cache(maxsize=1024)
def numbered(sql: str) -> str:
    """Turn each `?` outside quotes and comments into `$1`, `$2` and so on."""
    numbers = count(1)
    return _PLACEHOLDER.sub(lambda found: f"${next(numbers)}" if found[1] else found[0], sql)


class PostgresTransaction(Transaction):
    # asyncpg remembers a statement's columns by its text, so no two cursors may share a name.
    _cursors = count()

    def __init__(self, connection: "PoolConnectionProxy[Any]") -> None:
        self._connection = connection

    async def run(self, sql: str, *args: Any) -> int:
        status = await self._attempt(self._connection.execute, numbered(sql), *args)
        changed = status.rpartition(" ")[2]
        return int(changed) if status.startswith(("INSERT", "UPDATE", "DELETE")) else 0

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        await self._attempt(self._connection.executemany, numbered(sql), rows)

    async def rows(self, sql: str, *args: Any) -> list[Row]:
        records: list[Any] = await self._attempt(self._connection.fetch, numbered(sql), *args)
        return [tuple(record) for record in records]

    async def batches(self, sql: str, size: int) -> AsyncGenerator[list[Row], None]:
        cursor = f"batches_{next(self._cursors)}"
        await self.run(f"DECLARE {cursor} NO SCROLL CURSOR FOR {sql}")
        while batch := await self.rows(f"FETCH {size:d} FROM {cursor}"):
            yield batch

    async def tables(self) -> dict[str, set[str]]:
        tables: dict[str, set[str]] = {}
        for name, parent in await self.rows(
            "SELECT child.relname, parent.relname FROM pg_class child"
            " JOIN pg_namespace space ON space.oid = child.relnamespace"
            " LEFT JOIN pg_constraint link ON link.conrelid = child.oid AND link.contype = 'f'"
            " LEFT JOIN pg_class parent ON parent.oid = link.confrelid"
            " WHERE space.nspname = current_schema() AND child.relkind IN ('r', 'p')"
        ):
            tables.setdefault(name, set()).update([parent] if parent else [])
        return tables

    async def columns(self, table: str) -> list[str]:
        rows = await self.rows(
            "SELECT column_name FROM information_schema.columns"
            " WHERE table_schema = current_schema() AND table_name = ? ORDER BY ordinal_position",
            table,
        )
        return [name for (name,) in rows]

    def _translate(self, error: Exception) -> StorageError | None:
        if not isinstance(error, _DRIVER_ERRORS):
            return None
        # Details and complaints about data quote values, and one may be a table's secret.
        text = str(error).partition("\n")[0] or "PostgreSQL did not answer in time"
        if isinstance(error, asyncpg.DataError):
            return StorageError(f"a value does not suit its column ({type(error).__name__})")
        if isinstance(error, asyncpg.IntegrityConstraintViolationError):
            return Violation(text)
        if isinstance(error, asyncpg.PostgresError):
            passing = (error.sqlstate or "").startswith(_PASSING_FAULTS)
        else:
            passing = not isinstance(error, asyncpg.InterfaceError)
        return Unavailable(text) if passing or self._is_cut_off() else StorageError(text)

    def _is_cut_off(self) -> bool:
        try:
            return self._connection.is_closed()
        except asyncpg.InterfaceError:  # the pool has already taken it back
            return True


class PostgresDatabase(Database):
    def __init__(
        self, writers: "asyncpg.Pool[Any]", readers: "asyncpg.Pool[Any]", patience: float
    ) -> None:
        self._writers = writers
        self._readers = readers
        self._patience = patience
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def write(self, server: int) -> AsyncIterator[Transaction]:
        # Queue here first, so that a busy server takes one connection and not the whole pool.
        turn = self._turns.setdefault(server, asyncio.Lock())
        try:
            async with asyncio.timeout(self._patience):
                await turn.acquire()
        except TimeoutError:
            raise Unavailable("the database has been busy for too long") from None
        begin = f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({server:d})"
        try:
            async with self._transaction(self._writers, begin) as transaction:
                yield transaction
        finally:
            turn.release()

    def read(self) -> AbstractAsyncContextManager[Transaction]:
        return self._transaction(self._readers, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    async def integrity(self) -> list[str]:
        async with self.read() as snapshot:
            rows = await snapshot.rows(
                "SELECT 'constraint ' || conname || ' has not been validated' FROM pg_constraint"
                " WHERE NOT convalidated AND pg_table_is_visible(conrelid)"
                " UNION ALL SELECT 'index ' || indexrelid::regclass || ' is invalid' FROM pg_index"
                " WHERE NOT indisvalid AND pg_table_is_visible(indrelid)"
            )
        return [problem for (problem,) in rows]

    async def close(self) -> None:
        for pool in (self._writers, self._readers):
            with suppress(*_DRIVER_ERRORS):  # a pool that cannot close in time cuts its lines
                await asyncio.wait_for(pool.close(), self._patience)

    @asynccontextmanager
    async def _transaction(
        self, pool: "asyncpg.Pool[Any]", begin: str
    ) -> AsyncIterator[Transaction]:
        try:
            async with asyncio.timeout(self._patience):
                connection = await pool.acquire()
        except _DRIVER_ERRORS as error:
            raise Unavailable(f"no connection to PostgreSQL ({type(error).__name__})") from error
        transaction = PostgresTransaction(connection)
        ended = False
        try:
            await transaction.run(begin)
            yield transaction
            await transaction.run("COMMIT")
            ended = True
        except Unavailable:
            raise
        except Exception:
            with suppress(*_DRIVER_ERRORS):
                await connection.execute("ROLLBACK", timeout=self._patience)
                ended = True
            raise
        finally:
            transaction.end()
            with suppress(*_DRIVER_ERRORS):
                if not ended:  # hanging up rolls back too, and needs no answer
                    connection.terminate()
                await pool.release(connection)


async def open_postgres(url: str, *, guest: bool, patience: float) -> Database:
    try:
        async with AsyncExitStack() as held:
            database = await _connect(url, patience, LONG_JOB if guest else 3 * patience)
            held.push_async_callback(database.close)
            if await checked_version(database, NAME, guest=guest) < len(migrations()):
                async with AsyncExitStack() as upgrading:
                    unhurried = await _connect(url, LONG_JOB, LONG_JOB)
                    upgrading.push_async_callback(unhurried.close)
                    await migrate(unhurried, NAME)
            held.pop_all()
    except Unusable:
        raise
    except StorageError as error:
        raise Unusable(f"{NAME} cannot be read ({error}). Check DATABASE_URL's user.") from error
    return database


async def _connect(url: str, patience: float, statement_limit: float) -> PostgresDatabase:
    async def keep_session(_: object) -> None:
        """Nothing here outlives a transaction, so spare each one the pool's tidying query."""

    def pool(least: int, most: int) -> "asyncpg.Pool[Any]":
        return asyncpg.create_pool(
            url,
            min_size=least,
            max_size=most,
            reset=keep_session,
            timeout=patience,
            command_timeout=statement_limit,
            statement_cache_size=256,
            server_settings={
                "application_name": "pubdice",
                "synchronous_commit": "on",
                "lock_timeout": f"{patience * 1000:.0f}",
                # A process that has frozen or vanished must not keep its server's lock.
                "idle_in_transaction_session_timeout": f"{statement_limit * 2000:.0f}",
            },
        )

    try:
        return PostgresDatabase(await pool(1, WRITERS), await pool(0, READERS), patience)
    except (*_DRIVER_ERRORS, ValueError, LookupError, OverflowError) as error:
        # The driver's own words can quote any part of the address, password included.
        raise Unusable(_advice(error)) from None


def _advice(error: Exception) -> str:
    match error:
        case asyncpg.InvalidCatalogNameError():
            return f"{NAME} does not exist. Check DATABASE_URL, or make it with `createdb NAME`."
        case asyncpg.InvalidAuthorizationSpecificationError():
            return "PostgreSQL refused the login. Check the user and password in DATABASE_URL."
        case ValueError() | LookupError() | OverflowError():
            return (
                "That PostgreSQL address cannot be read. Set DATABASE_URL to "
                "postgresql://user@host:5432/name, with any password percent-encoded."
            )
    return (
        f"Cannot connect to PostgreSQL ({type(error).__name__}). "
        "See that it is up with `pg_isready`, and check the host and port in DATABASE_URL."
    )
