"""Lets only one process at a time serve a shard of a PostgreSQL database.

Discord sends each interaction to every process on its shard, so a second must wait unconnected.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress

from storage.database import (
    LEASE_TURNS,
    NO_SERVER,
    Database,
    StorageError,
    Transaction,
    Unavailable,
    leases,
)
from storage.database.engines import postgres_as_it_is
from storage.database.migrate import check_not_newer
from storage.due import Shards

log = logging.getLogger(__name__)

_RENEW_EVERY = 2.0
_TRY_EVERY = 0.5
_LONGEST_STATEMENT = 4.0
"""PostgreSQL ends a renewal that has stalled for twice this long, which frees its row."""
_MARGIN = 2.0
"""A holder stops work this many seconds before anybody else may start."""
_WAIT_FOR_RENEWAL = 2.5
"""Longer than a successor would take to acknowledge a press, so that its answer comes first."""


class LeaseLost(Exception):
    """Another process has taken the shards, or has restored or upgraded the database."""


@asynccontextmanager
async def leased(
    database: Database, url: str, shards: Shards, on_waiting: Callable[[], Awaitable[None]]
) -> AsyncIterator[Database]:
    """The database, once these shards are this process's, and for as long as they are."""
    async with postgres_as_it_is(url, guest=False, statement_limit=_LONGEST_STATEMENT) as line:
        lease = Lease(line, shards)
        async with lease.held(on_waiting):
            yield LeasedDatabase(database, lease)


class Lease:
    def __init__(self, line: Database, shards: Shards) -> None:
        """`line` is a connection of its own, so that no crowd of players can hold up a renewal."""
        self._line, self._shards = line, shards
        self._holder = secrets.choice(LEASE_TURNS)
        self._safe_until = 0.0
        self._renewed = asyncio.Event()

    @asynccontextmanager
    async def held(self, on_waiting: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
        """Wait for the lease, and keep it. If it is lost, the block ends with `LeaseLost`."""
        tenure = asyncio.timeout(None)
        try:
            await self._wait(on_waiting)
            async with tenure:
                keeping = asyncio.create_task(self._keep(lambda: tenure.reschedule(0)))
                try:
                    yield
                finally:
                    keeping.cancel()
                    await asyncio.wait([keeping])
        except TimeoutError:
            if tenure.expired():
                raise LeaseLost from None
            raise
        finally:
            self._safe_until = 0
            with suppress(StorageError):  # it will run out instead
                async with self._line.write(self._holder) as tx:
                    await leases.release(tx, self._holder)

    async def check(self) -> None:
        """Raise `Unavailable` unless it is certain that nobody else has the shards."""
        if time.monotonic() < self._safe_until:
            return
        try:
            async with asyncio.timeout(_WAIT_FOR_RENEWAL):
                while time.monotonic() >= self._safe_until:
                    self._renewed.clear()
                    await self._renewed.wait()
        except TimeoutError:
            raise Unavailable("this process could not renew its lease") from None

    async def _wait(self, on_waiting: Callable[[], Awaitable[None]]) -> None:
        if await self._take():
            return
        log.info("Another process holds these shards. Waiting to take over when it stops.")
        while True:
            await on_waiting()
            await asyncio.sleep(_TRY_EVERY)
            with suppress(Unavailable):
                if await self._take():
                    log.info("Taking over.")
                    return

    async def _take(self) -> bool:
        async with self._line.read() as tx:
            await check_not_newer(tx)
            if any(rival.is_live for rival in await leases.rivals(tx, self._holder, self._shards)):
                return False
        asked_at = time.monotonic()
        async with self._line.write(NO_SERVER) as tx:
            await check_not_newer(tx)
            if not await leases.take(tx, self._holder, self._shards):
                return False
        self._extend(asked_at)
        return True

    async def _keep(self, on_loss: Callable[[], None]) -> None:
        pause = _RENEW_EVERY
        while True:
            await asyncio.sleep(pause)
            asked_at = time.monotonic()
            try:
                async with self._line.write(self._holder) as tx:
                    is_ours = await leases.renew(tx, self._holder)
            except StorageError as error:
                if pause != _TRY_EVERY:
                    log.warning("The lease on this process's shards is not renewed: %s", error)
                pause = _TRY_EVERY
                continue
            if not is_ours:
                self._safe_until = 0
                on_loss()
                return
            self._extend(asked_at)
            pause = _RENEW_EVERY

    def _extend(self, asked_at: float) -> None:
        self._safe_until = asked_at + leases.TERM - _MARGIN
        self._renewed.set()


class LeasedDatabase(Database):
    """Is out of reach whenever the lease is in doubt, as after a stall."""

    def __init__(self, database: Database, lease: Lease) -> None:
        self._database, self._lease = database, lease

    def write(self, server: int) -> AbstractAsyncContextManager[Transaction]:
        return self._guarded(self._database.write(server))

    def read(self) -> AbstractAsyncContextManager[Transaction]:
        return self._guarded(self._database.read())

    async def integrity(self) -> list[str]:
        return await self._database.integrity()

    async def close(self) -> None:
        await self._database.close()

    @asynccontextmanager
    async def _guarded(
        self, transaction: AbstractAsyncContextManager[Transaction]
    ) -> AsyncIterator[Transaction]:
        await self._lease.check()
        async with transaction as tx:
            yield tx
            await self._lease.check()
