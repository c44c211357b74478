"""Taking turns at SQLite's connections. Writers who queue share one wait for the disk."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field

import aiosqlite

from storage.database import StorageError, Transaction, Unavailable
from storage.database.engines._sqlite_connection import COMMIT, After
from storage.database.engines.sqlite_transaction import REFUSALS, SqliteTransaction, translate

MOST_TO_A_COMMIT = 16


class _Turns:
    """First come, first served, with a bounded wait."""

    def __init__(self, at_once: int, patience: float) -> None:
        self.slots = asyncio.Semaphore(at_once)
        self.waiting = 0
        self._at_once, self._patience = at_once, patience
        self._closed = False

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        await (self._wait() if self.slots.locked() else self.slots.acquire())
        try:
            if self._closed:
                raise Unavailable("the database is closed")
            yield
        finally:
            self.slots.release()

    async def _wait(self) -> None:
        self.waiting += 1
        try:
            async with asyncio.timeout(self._patience):
                await self.slots.acquire()
        except TimeoutError:
            raise Unavailable("the database has been busy for too long") from None
        finally:
            self.waiting -= 1

    async def close(self) -> None:
        """Let the turns that are under way finish, and refuse any more."""
        async with AsyncExitStack() as every_slot:
            with suppress(Unavailable):
                for _ in range(self._at_once):
                    await every_slot.enter_async_context(self.take())
            self._closed = True


class Readers:
    def __init__(self, connections: list[aiosqlite.Connection], patience: float) -> None:
        self._idle = connections
        self._turns = _Turns(len(connections), patience)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._turns.take():
            connection = self._idle.pop()
            transaction = SqliteTransaction(connection)
            try:
                yield transaction
                transaction.raise_if_spoilt()
                if transaction.after_unsent().writes:
                    raise StorageError("A snapshot is read-only.")
            finally:
                transaction.end()
                # The thread works in order, so the next borrower's statements come after this.
                self._idle.append(connection)
                await connection.rollback()

    async def close(self) -> None:
        await self._turns.close()


@dataclass
class _Group:
    """Writers whose work is in one SQLite transaction."""

    members: int = 0
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    failure: StorageError | None = None
    closer: asyncio.Task[None] | None = None


class Writer:
    """A writer with others behind it leaves the commit to them, and returns once that is done.

    So nobody hears of a write before it is on disk. Each has a savepoint and fails alone, unless
    SQLite gives up the whole transaction, as on a full disk. Then they all fail.
    """

    def __init__(self, connection: aiosqlite.Connection, patience: float) -> None:
        self._connection = connection
        self._turns = _Turns(1, patience)
        self._group = _Group()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        group = None
        try:
            async with self._turns.take():
                group = self._group
                async with self._joining(group) as transaction:
                    yield transaction
                if not self._turns.waiting or group.members >= MOST_TO_A_COMMIT:
                    await self._commit(group, transaction.after_unsent())
                elif group.closer is None:
                    group.closer = asyncio.create_task(self._commit_in_turn(group))
        except Exception:
            # A refusal may rest on the others' work, which its caller must be able to read.
            if group and group.members:
                await group.ended.wait()
            raise
        await group.ended.wait()
        if group.failure:
            raise group.failure

    async def close(self) -> None:
        await self._turns.close()
        if self._group.members:
            await self._group.ended.wait()

    @asynccontextmanager
    async def _joining(self, group: _Group) -> AsyncIterator[SqliteTransaction]:
        transaction = SqliteTransaction(self._connection)
        try:
            yield transaction
            transaction.raise_if_spoilt()
            # Only a writer who is alone may leave writes for the commit, since they may fail it.
            if group.members or self._turns.waiting:
                await transaction.run(f"SAVEPOINT after_{group.members + 1}")
            group.members += 1
        except BaseException:
            transaction.end()
            await (self._undo(group) if group.members else self._connection.rollback())
            raise
        transaction.end()

    async def _undo(self, group: _Group) -> None:
        try:
            await self._connection.execute(f"ROLLBACK TO after_{group.members}", After())
        except BaseException as error:
            self._group = _Group()
            group.failure = Unavailable("the database gave up a batch of writes")
            group.ended.set()
            await self._connection.rollback()
            if not isinstance(error, sqlite3.Error):
                raise

    async def _commit_in_turn(self, group: _Group) -> None:
        """Those who were waiting may fail or give up, and so never commit."""
        async with self._turns.slots:
            if group is self._group:
                await self._commit(group, After())

    async def _commit(self, group: _Group, after: After) -> None:
        async def commit() -> None:
            try:
                await self._connection.execute(COMMIT, after)
            except REFUSALS as error:
                group.failure = translate(error)
            except BaseException:
                group.failure = Unavailable("a commit did not finish")
                raise
            finally:
                group.ended.set()

        self._group = _Group()
        # The others must learn how it went, even if this writer is cancelled.
        await asyncio.shield(commit())
