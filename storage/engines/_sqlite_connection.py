"""A SQLite connection, whose statements run on its own thread or, if small, on the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable
from typing import Any

import aiosqlite


class Driver(sqlite3.Connection):
    """Sends BEGIN along with a transaction's first statement, which saves a trip to its thread."""

    begin, patience = "BEGIN", 0.0
    _waits_for_locks = True

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        if not self.in_transaction:
            self._begin(waiting=True)
        return super().execute(sql, parameters)

    def executemany(self, sql: str, parameters: Any, /) -> sqlite3.Cursor:
        if not self.in_transaction:
            self._begin(waiting=True)
        return super().executemany(sql, parameters)

    def commit(self) -> None:
        """A commit that fails must not leave its work for the next one."""
        try:
            super().commit()
        except sqlite3.Error:
            self.rollback()
            raise

    def begins_at_once(self) -> bool:
        """False if another process has the lock, or if anything else is amiss."""
        try:
            # A reader takes no lock until its first statement, and no writer holds that up.
            self._begin(waiting=self.begin == "BEGIN")
        except sqlite3.Error:
            return False
        return True

    def _begin(self, *, waiting: bool) -> None:
        if waiting != self._waits_for_locks:
            super().execute(f"PRAGMA busy_timeout = {self.patience * 1000 * waiting:.0f}").close()
            self._waits_for_locks = waiting
        super().execute(self.begin)


class Connection(aiosqlite.Connection):
    """Knows when its thread has nothing to do, even if whoever gave it work has been cancelled."""

    def __init__(self, driver: Driver) -> None:
        super().__init__(lambda: driver, iter_chunk_size=64)
        self._driver = driver
        self._jobs_given = self._jobs_done = 0

    def at_hand(self) -> Driver | None:
        """The driver, inside a transaction, if the event loop can use it without waiting."""
        if self._jobs_given != self._jobs_done or not self._running:
            return None
        driver = self._driver
        return driver if driver.in_transaction or driver.begins_at_once() else None

    async def rollback(self) -> None:
        if self._jobs_given == self._jobs_done:
            self._conn.rollback()
        else:
            await super().rollback()

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        def job() -> Any:
            try:
                return fn(*args, **kwargs)
            finally:
                self._jobs_done += 1

        self._jobs_given += 1
        return await super()._execute(job)  # type: ignore[no-untyped-call]


async def connect(uri: str, begin: str, settings: Iterable[str], patience: float) -> Connection:
    def open_driver() -> Driver:
        driver = sqlite3.connect(
            uri,
            uri=True,
            factory=Driver,
            timeout=patience,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=256,
        )
        driver.begin, driver.patience = begin, patience
        try:
            for setting in settings:
                driver.cursor().execute(f"PRAGMA {setting}").close()
        except sqlite3.Error:
            driver.close()
            raise
        return driver

    # Connect first: when aiosqlite fails to, its thread can outlive the event loop, noisily.
    connection = Connection(await asyncio.to_thread(open_driver))
    await connection
    return connection
