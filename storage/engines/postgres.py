"""PostgreSQL: a pool for writers, a pool for readers, and an advisory lock for each server."""

import asyncio
import logging
from collections.abc import AsyncGenerator, AsyncIterator, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import asyncpg

from storage.database import (
    NO_SERVER,
    Database,
    Row,
    StorageError,
    Transaction,
    Unavailable,
    Unconfirmed,
    Unreachable,
    Unusable,
    Violation,
)
from storage.engines._postgres_advice import UNREADABLE, refusal
from storage.engines._postgres_sql import around_placeholders, with_values
from storage.engines._postgres_url import Address, read_address
from storage.migrate import Upgrade, checked_version, migrations

if TYPE_CHECKING:
    from asyncpg.pool import PoolConnectionProxy

log = logging.getLogger(__name__)

WRITERS = 8
READERS = 4
LONG_JOB = 3600.0  # seconds allowed to a migration's or a guest's statement
NAME = "The PostgreSQL database"

_BOT, _GUEST = "pubdice bot", "pubdice command"  # plain "pubdice" marks a bot that has no lease
_DRIVER_ERRORS = (
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    OSError,
)
# SQLSTATEs. A server that is read-only has been demoted by a failover.
_READ_ONLY = "25006"
_REFUSED_FOR_NOW = (_READ_ONLY, "40", "53", "55")  # and deadlock, resources and locks
_CUT_SHORT = ("08", "57", "58")  # connection, shutdown and I/O

_EVERY_SERVER = -1
"""An advisory lock that each writer shares once it has its own, so one can take it from all."""
_LONGEST_HOLD_UP = 2.0
"""Seconds to wait for that lock. Every other writer waits meanwhile, and a press has only three."""


@lru_cache(maxsize=1024)
def numbered(sql: str) -> str:
    """Turn each `?` outside quotes and comments into `$1`, `$2` and so on."""
    first, *rest = around_placeholders(sql)
    return first + "".join(f"${number}{text}" for number, text in enumerate(rest, 1))


class PostgresTransaction(Transaction):
    # asyncpg remembers a statement's columns by its text, so no two cursors may share a name.
    _cursors = count()

    def __init__(self, connection: "PoolConnectionProxy[Any]", *, writes: bool) -> None:
        self._connection, self._writes = connection, writes
        self._unsent: list[str] = []
        self._committing = False
        self.found_read_only = False

    async def run(self, sql: str, *args: Any) -> int:
        await self._send()
        status = await self._attempt(self._connection.execute, numbered(sql), *args)
        changed = status.rpartition(" ")[2]
        return int(changed) if status.startswith(("INSERT", "UPDATE", "DELETE")) else 0

    async def run_soon(self, sql: str, *args: Any) -> None:
        async def keep() -> None:
            self._unsent.append(with_values(sql, args))

        await self._attempt(keep)

    async def _send(self, *last: str) -> None:
        """Whatever has waited goes in one round trip."""
        if statements := [*self._unsent, *last]:
            self._unsent.clear()
            await self._attempt(self._connection.execute, "\n;".join(statements))

    async def commit(self) -> None:
        self._committing = self._writes
        await self._send("COMMIT")

    async def take_every_turn(self) -> None:
        limit = f"{_LONGEST_HOLD_UP * 1000:.0f}"
        await self.run("SELECT set_config('lock_timeout', ?, true)", limit)
        await self.run("SELECT pg_advisory_xact_lock(?)", _EVERY_SERVER)

    async def take_free_turns(self, servers: Collection[int]) -> set[int]:
        sql = "SELECT id FROM unnest(CAST(? AS BIGINT[])) id WHERE pg_try_advisory_xact_lock(id)"
        return {server for (server,) in await self.rows(sql, [*servers])}

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        await self._send()
        await self._attempt(self._connection.executemany, numbered(sql), rows)

    async def rows(self, sql: str, *args: Any) -> list[Row]:
        await self._send()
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

    async def empty(self, tables: Sequence[str]) -> None:
        await self.run("TRUNCATE " + ", ".join(f'"{table}"' for table in tables))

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
            code = error.sqlstate or ""
            self.found_read_only = code == _READ_ONLY
            if self.found_read_only and not self._writes:
                return StorageError(text)
            if code.startswith(_REFUSED_FOR_NOW):
                return Unavailable(text)
            cut_short = code.startswith(_CUT_SHORT)
        else:
            cut_short = not isinstance(error, asyncpg.InterfaceError)
        if cut_short or self._is_cut_off():
            return Unconfirmed(text) if self._committing else Unavailable(text)
        return StorageError(text)

    def _is_cut_off(self) -> bool:
        try:
            return self._connection.is_closed()
        except asyncpg.InterfaceError:  # the pool has already taken it back
            return True


class PostgresDatabase(Database):
    def __init__(
        self,
        writers: "asyncpg.Pool[Any]",
        readers: "asyncpg.Pool[Any]",
        patience: float,
        local_settings: Mapping[str, str] | None = None,
    ) -> None:
        """`local_settings` are for a pooler, where every transaction must bring its own."""
        self.is_pooled = local_settings is not None
        self._set_up = "".join(
            f"; SET LOCAL {name} = {value}" for name, value in (local_settings or {}).items()
        )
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
        begin = (
            f"BEGIN ISOLATION LEVEL READ COMMITTED{self._set_up}; "
            f"SELECT pg_advisory_xact_lock({server:d})"
        )
        if server >= NO_SERVER:
            begin += f"; SELECT pg_advisory_xact_lock_shared({_EVERY_SERVER:d})"
        try:
            async with self._transaction(self._writers, begin) as transaction:
                yield transaction
        finally:
            turn.release()

    def read(self) -> AbstractAsyncContextManager[Transaction]:
        begin = f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY{self._set_up}"
        return self._transaction(self._readers, begin)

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
        transaction = PostgresTransaction(connection, writes=pool is self._writers)
        ended = False
        try:
            await transaction.run(begin)
            yield transaction
            await transaction.commit()
            ended = True
        except Unavailable:
            if transaction.found_read_only:  # the other connections lead to the same place
                await self._writers.expire_connections()
                await self._readers.expire_connections()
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


async def open_postgres(url: str, *, guest: bool, patience: float, upgrade: Upgrade) -> Database:
    address = _read(url)
    try:
        async with AsyncExitStack() as held:
            name = _GUEST if guest else _BOT
            database = await _connect(address, name, patience, LONG_JOB if guest else 3 * patience)
            held.push_async_callback(database.close)
            if await checked_version(database, NAME, guest=guest) < len(migrations()):
                async with AsyncExitStack() as upgrading:
                    unhurried = await _connect(address, name, LONG_JOB, LONG_JOB)
                    upgrading.push_async_callback(unhurried.close)
                    await upgrade(unhurried, NAME)
            held.pop_all()
    except Unusable:
        raise
    except Unavailable as error:
        raise Unreachable(f"{NAME} stopped answering ({error}). Try `pg_isready`.") from error
    except StorageError as error:
        raise Unusable(f"{NAME} cannot be read ({error}). Check DATABASE_URL's user.") from error
    if address.binds_channel and not guest:
        log.warning(
            "The driver has no channel binding, so for channel_binding=require pubdice checks "
            "the server's certificate and name in full, as sslmode=verify-full does."
        )
    return database


async def connect(url: str, *, guest: bool, patience: float, statement_limit: float) -> Database:
    """The database as it is, whatever its version."""
    return await _connect(_read(url), _GUEST if guest else _BOT, patience, statement_limit)


def _read(url: str) -> Address:
    try:
        return read_address(url)
    except (ValueError, OSError):
        raise Unusable(UNREADABLE) from None


async def _connect(
    address: Address, name: str, patience: float, statement_limit: float
) -> PostgresDatabase:
    async def keep_session(_: object) -> None:
        """Nothing here outlives a transaction, so spare each one the pool's tidying query."""

    options: dict[str, Any] = {
        "ssl": address.tls,
        "timeout": patience,
        "command_timeout": statement_limit,
        "server_settings": {"application_name": name},
    }
    # A pooler refuses these at login, and gives the next transaction another session.
    settings = {
        "synchronous_commit": "on",
        "lock_timeout": f"{patience * 1000:.0f}",
        # A process that has frozen or vanished must not keep its server's lock.
        "idle_in_transaction_session_timeout": f"{statement_limit * 2000:.0f}",
    }
    if address.search_path:
        schemas = (schema.strip(' "') for schema in address.search_path.split(","))
        settings["search_path"] = ", ".join('"' + s.replace('"', '""') + '"' for s in schemas)
    try:
        pooled = address.pooled or await _is_pooled(address, options)
        if not pooled:
            options["server_settings"] |= settings
        if name == _BOT and not pooled and "target_session_attrs" not in address.settings:
            options["target_session_attrs"] = "read-write"  # of several hosts, the primary
        # A prepared statement belongs to a session too.
        options |= {"reset": keep_session, "statement_cache_size": 0 if pooled else 256}
        writers = await asyncpg.create_pool(address.dsn, min_size=1, max_size=WRITERS, **options)
        readers = await asyncpg.create_pool(address.dsn, min_size=0, max_size=READERS, **options)
    except (*_DRIVER_ERRORS, ValueError, LookupError, OverflowError) as error:
        raise refusal(error, address) from None
    return PostgresDatabase(writers, readers, patience, settings if pooled else None)


async def _is_pooled(address: Address, options: dict[str, Any]) -> bool:
    """A pooler makes up the process id that it gives at login."""
    connection = await asyncpg.connect(address.dsn, statement_cache_size=0, **options)
    try:
        same = f"SELECT WHERE pg_backend_pid() = {connection.get_server_pid():d}"
        answer = await connection.execute(same, timeout=options["timeout"])
        await connection.close(timeout=options["timeout"])
    finally:
        connection.terminate()
    return bool(answer == "SELECT 0")
