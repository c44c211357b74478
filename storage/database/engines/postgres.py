"""PostgreSQL: a pool of lines, and an advisory lock for each server."""

import asyncio
import math
from collections.abc import AsyncGenerator, AsyncIterator, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from itertools import chain, count
from typing import Any
from weakref import WeakValueDictionary

import psycopg

from storage.database import (
    LEASE_TURNS,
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
from storage.database.engines._postgres_advice import UNREADABLE, refusal
from storage.database.engines._postgres_lines import ERRORS, Cursor, Line, Lines, Statement
from storage.database.engines._postgres_url import Address, read_address
from storage.database.migrate import Upgrade, checked_version, migrations
from storage.sql import marks

LINES = 12
WRITERS, READERS = 8, 9
"""The most that each may hold, so that a crowd of one sort leaves some for the other."""
LONG_JOB = 3600.0  # seconds allowed to a migration's or a guest's statement
NAME = "The PostgreSQL database"

_BOT, _GUEST = "pubdice bot", "pubdice command"  # plain "pubdice" marks a bot that has no lease
# SQLSTATEs. A server that is read-only has been demoted by a failover.
_READ_ONLY = "25006"
_REFUSED_FOR_NOW = (_READ_ONLY, "40", "53", "55")  # and deadlock, resources and locks
_CUT_SHORT = ("08", "57", "58")  # connection, shutdown and I/O

_EVERY_SERVER = -1
"""An advisory lock that each writer shares once it has its own, so one can take it from all."""
_LONGEST_HOLD_UP = 2.0
"""Seconds to wait for that lock. Every other writer waits meanwhile, and a press has only three."""
_MOST_UNSENT = 2000
_ROWS_AN_INSERT = 100


class PostgresTransaction(Transaction):
    """A statement whose answer is not needed waits, and travels with the next one that is."""

    def __init__(self, line: Line, statement_limit: float, *, writes: bool) -> None:
        super().__init__()
        self._line, self._limit, self._writes = line, statement_limit, writes
        self._unsent: list[Statement] = []
        self._cursors = count()
        self._committing = False
        self.found_read_only = False

    async def run(self, sql: str, *args: Any) -> int:
        self._foreseen.clear()
        answer = await self._send((sql, args))
        changes = (answer.statusmessage or "").startswith(("INSERT", "UPDATE", "DELETE"))
        return answer.rowcount if changes else 0

    async def run_soon(self, sql: str, *args: Any) -> None:
        await self.run_many(sql, [args])

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        if self._refusal:
            raise self._refusal
        self._foreseen.clear()
        for row in rows:
            self._unsent.append((sql, row))
            if len(self._unsent) >= _MOST_UNSENT:
                await self._send()

    async def insert_many(self, sql: str, rows: Sequence[Row]) -> None:
        """Most of what a row costs here is its statement, so a crowd shares a few."""
        shared = len(rows) - len(rows) % _ROWS_AN_INSERT
        for start in range(0, shared, _ROWS_AN_INSERT):
            one = f"({marks(rows[start])})"
            values = chain.from_iterable(rows[start : start + _ROWS_AN_INSERT])
            await self.run_soon(sql.replace(one, ", ".join([one] * _ROWS_AN_INSERT)), *values)
        await self.run_many(sql, rows[shared:])

    async def rows(self, sql: str, *args: Any) -> list[Row]:
        answer = await self._send((sql, args))
        return await self._attempt(answer.fetchall) if answer.rownumber is not None else []

    async def _send(self, *last: Statement) -> Cursor:
        statements, self._unsent = [*self._unsent, *last], []
        return await self._attempt(self._line.exchange, statements, self._limit)

    async def commit(self) -> None:
        self._committing = self._writes
        await self.run("COMMIT")

    async def take_every_turn(self) -> None:
        limit = f"{_LONGEST_HOLD_UP * 1000:.0f}"
        await self.run_soon("SELECT set_config('lock_timeout', ?, true)", limit)
        await self.run("SELECT pg_advisory_xact_lock(?)", _EVERY_SERVER)

    async def take_free_turns(self, servers: Collection[int]) -> set[int]:
        sql = "SELECT id FROM unnest(CAST(? AS BIGINT[])) id WHERE pg_try_advisory_xact_lock(id)"
        return {server for (server,) in await self.rows(sql, [*servers])}

    async def batches(self, sql: str, size: int) -> AsyncGenerator[list[Row], None]:
        cursor = f"batches_{next(self._cursors)}"
        await self.run_soon(f"DECLARE {cursor} NO SCROLL CURSOR FOR {sql}")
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
        if not isinstance(error, ERRORS):
            return None
        # Details and complaints about data quote values, and one may be a table's secret.
        text = str(error).partition("\n")[0] or "PostgreSQL did not answer in time"
        if isinstance(error, psycopg.DataError | UnicodeError):
            return StorageError(f"a value does not suit its column ({type(error).__name__})")
        if isinstance(error, psycopg.IntegrityError):
            return Violation(text)
        if isinstance(error, psycopg.Error) and (code := error.sqlstate):
            self.found_read_only = code == _READ_ONLY
            if self.found_read_only and not self._writes:
                return StorageError(text)
            if code.startswith(_REFUSED_FOR_NOW):
                return Unavailable(text)
            ends_session = error.diag.severity_nonlocalized == "FATAL"
            cut_short = code.startswith(_CUT_SHORT) or ends_session
        else:
            cut_short = isinstance(error, psycopg.OperationalError | OSError)
        if cut_short:
            return Unconfirmed(text) if self._committing else Unavailable(text)
        return StorageError(text)


class PostgresDatabase(Database):
    def __init__(self, lines: Lines, set_up: Statement, patience: float, limit: float) -> None:
        self._lines, self._set_up = lines, set_up
        self._writers, self._readers = asyncio.Semaphore(WRITERS), asyncio.Semaphore(READERS)
        self._patience, self._statement_limit = patience, limit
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
        try:
            async with self._transaction(self._writers, "READ COMMITTED") as transaction:
                if server in LEASE_TURNS:
                    await transaction.run("SELECT pg_advisory_xact_lock(?)", server)
                else:
                    await transaction.run_soon("SELECT pg_advisory_xact_lock(?)", server)
                    await transaction.run("SELECT pg_advisory_xact_lock_shared(?)", _EVERY_SERVER)
                yield transaction
        finally:
            turn.release()

    def read(self) -> AbstractAsyncContextManager[Transaction]:
        return self._transaction(self._readers, "REPEATABLE READ READ ONLY")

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
        await self._lines.close()

    @asynccontextmanager
    async def _transaction(
        self, share: asyncio.Semaphore, isolation: str
    ) -> AsyncIterator[Transaction]:
        async with self._lines.borrowed(share) as line:
            writes, (set_up, settings) = share is self._writers, self._set_up
            transaction = PostgresTransaction(line, self._statement_limit, writes=writes)
            try:
                await transaction.run_soon(f"BEGIN ISOLATION LEVEL {isolation}")
                await transaction.run_soon(set_up, *settings)
                yield transaction
                await transaction.commit()
            except Exception:
                if transaction.found_read_only and writes:  # the other lines lead there too
                    await self._lines.drop_idle()
                with suppress(*ERRORS):
                    await line.exchange([("ROLLBACK", ())], self._patience)
                raise
            finally:
                transaction.end()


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
    return database


async def connect(url: str, *, guest: bool, patience: float, statement_limit: float) -> Database:
    """The database as it is, whatever its version."""
    return await _connect(_read(url), _GUEST if guest else _BOT, patience, statement_limit)


def _read(url: str) -> Address:
    try:
        return read_address(url)
    except (ValueError, *ERRORS):
        raise Unusable(UNREADABLE) from None


async def _connect(
    address: Address, name: str, patience: float, statement_limit: float
) -> PostgresDatabase:
    hosts = address.for_libpq.get("host", "").count(",") + 1
    options: dict[str, Any] = {
        "application_name": name,
        "client_encoding": "UTF8",
        "connect_timeout": math.ceil(patience / hosts),
        "keepalives_idle": 60,  # or a firewall may forget an idle line
    }
    set_up = _setting_locally(
        address.for_server
        | {
            "synchronous_commit": "on",
            "lock_timeout": f"{patience * 1000:.0f}",
            # A process that has frozen or vanished must not keep its server's lock.
            "idle_in_transaction_session_timeout": f"{statement_limit * 2000:.0f}",
        }
    )
    try:
        pooled = await _finds_a_pooler(address, options, set_up, patience) or address.pooled
        if name == _BOT and not pooled and "target_session_attrs" not in address.for_libpq:
            options["target_session_attrs"] = "read-write"  # of several hosts, the primary
            await (await Line.open(address, options)).close()
    except ERRORS as error:
        raise refusal(error, address) from None
    lines = Lines(partial(Line.open, address, options), LINES, patience)
    database = PostgresDatabase(lines, set_up, patience, statement_limit)
    database.is_pooled = pooled
    return database


def _setting_locally(settings: Mapping[str, str]) -> Statement:
    """Each transaction brings its own settings, as a pooler gives the next another session."""
    calls = ", ".join(["set_config(?, ?, true)"] * len(settings))
    return f"SELECT {calls}", [*chain.from_iterable(settings.items())]


async def _finds_a_pooler(
    address: Address, options: dict[str, Any], set_up: Statement, patience: float
) -> bool:
    """Try the login and the settings. A pooler makes up the process id that it gives at login."""
    line = await Line.open(address, options)
    try:
        answer = await line.exchange([set_up, ("SELECT pg_backend_pid()", ())], patience)
        return await answer.fetchone() != (line.connection.info.backend_pid,)
    finally:
        await line.close()
