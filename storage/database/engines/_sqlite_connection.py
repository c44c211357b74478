"""A SQLite connection that does several things in one trip to its thread.

A trip costs more than a small statement does, so BEGIN and the writes whose answer is not needed
travel with the next statement.
"""

import asyncio
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import aiosqlite

from storage.database import Row

COMMIT = "COMMIT"

Write = tuple[str, Row]


class After(NamedTuple):
    """What a `Driver` takes for a statement's parameters: the writes to run first, and its own."""

    writes: Sequence[Write] = ()
    values: Any = ()


class Driver(sqlite3.Connection):
    begin = "BEGIN"

    def execute(self, sql: str, after: Any = (), /) -> sqlite3.Cursor:
        if sql == COMMIT:
            self._commit_after(after.writes)
            return self.cursor()
        self._lead_up(after.writes)
        return super().execute(sql, after.values)

    def executemany(self, sql: str, after: Any, /) -> sqlite3.Cursor:
        self._lead_up(after.writes)
        return super().executemany(sql, after.values)

    def _lead_up(self, writes: Sequence[Write]) -> None:
        if not self.in_transaction:
            super().execute(self.begin)
        for sql, values in writes:
            super().execute(sql, values)

    def _commit_after(self, writes: Sequence[Write]) -> None:
        """A commit that fails must not leave its work for the next one."""
        try:
            if writes:
                self._lead_up(writes)
            self.commit()
        except Exception:
            self.rollback()
            raise


async def connect(
    uri: str, begin: str, settings: Iterable[str], patience: float
) -> aiosqlite.Connection:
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
        driver.begin = begin
        try:
            for setting in settings:
                driver.cursor().execute(f"PRAGMA {setting}").close()
        except sqlite3.Error:
            driver.close()
            raise
        return driver

    # Connect first: when aiosqlite fails to, its thread can outlive the event loop, noisily.
    driver = await asyncio.to_thread(open_driver)
    return await aiosqlite.Connection(lambda: driver, iter_chunk_size=64)
