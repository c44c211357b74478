"""Waiting and repeated work that the simulation does without. None of it decides anything."""

import asyncio
import gc
import itertools
import os
import sys
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache, partial
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from unittest.mock import patch

import aiosqlite

from storage import ledger
from storage.contests import audit
from storage.database.engines import sqlite
from storage.table import tables

_IN_MEMORY = "/dev/shm"
_HOPS_TO_A_POLL = 64

decode_table = lru_cache(256)(tables.decode_table)
"""The witness reads each stored state, and then the next press reads the very same text."""


def scratch_folder():
    return TemporaryDirectory(dir=_IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else None)


@contextmanager
def taken():
    selector = asyncio.get_running_loop()._selector
    with (
        patch.multiple(aiosqlite.Connection, _execute=_at_once, execute_fetchall=_fetch_at_once),
        # A simulated kill loses nothing that the operating system has been given.
        patch.object(sqlite, "_WRITER_SETTINGS", (*sqlite._WRITER_SETTINGS, "synchronous = OFF")),
        patch.object(selector, "select", partial(_seldom, selector.select, itertools.count())),
        patch.object(audit, "_history", partial(_unless_unchanged, audit._history, {})),
        patch.dict(vars(tables.ROWS.codec), decode_state=decode_table),
        patch("storage.table.challenges.decode_table", decode_table),
        _tidying_seldom(),
    ):
        yield


@asynccontextmanager
async def committed(database):
    """`database.read()`, but through SQLite's writer if it is idle, as its pages are at hand."""
    writer = isinstance(database, sqlite.SqliteDatabase) and database._writer._connection._conn
    if not writer or writer.in_transaction:
        async with database.read() as tx:
            yield tx
        return
    Connection.execute(writer, "BEGIN")
    try:
        yield _Reading(writer.cursor())
    finally:
        writer.rollback()


class _Reading:
    def __init__(self, cursor):
        self._execute = cursor.execute

    async def rows(self, sql, *args):
        return self._execute(sql, args).fetchall()

    async def row(self, sql, *args):
        rows = self._execute(sql, args).fetchall()
        return rows[0] if rows else None

    async def value(self, sql, *args):
        rows = self._execute(sql, args).fetchall()
        return rows[0][0] if rows else None


async def _at_once(_connection, function, *args, **kwargs):
    """Nothing waits in earnest: SQLite runs without its threads."""
    return function(*args, **kwargs)


async def _fetch_at_once(connection, sql, parameters=()):
    return connection._conn.execute(sql, parameters).fetchall()


def _seldom(select, hops, timeout=None):
    """While the event loop has work in hand, it need not ask after its sockets at every hop."""
    return [] if timeout == 0 and next(hops) % _HOPS_TO_A_POLL else select(timeout)


async def _unless_unchanged(history, sound, tx, rows, server, state, dice):
    """An audit need not replay a log again if all that the replay rests on is as it was."""
    key = rows.name, server, state.number
    sql = f"SELECT action, at FROM {rows.log_table} WHERE server_id = ? AND {rows.log_column} = ?"
    log = list(map(tuple, await tx.rows(f"{sql} ORDER BY version", *key[1:])))
    moved = [await ledger.through(tx, server, account) for account in rows.reducer.held(state)]
    evidence = state, dice.secret, dice.later, log, moved
    if sound.get(key) == evidence:
        return []
    if not (found := await history(tx, rows, server, state, dice)):
        sound[key] = evidence
    return found


@contextmanager
def _tidying_seldom():
    """Garbage waits, and the event loop keeps no list of each `async with` to close at the end."""
    thresholds, hooks = gc.get_threshold(), sys.get_asyncgen_hooks()
    gc.set_threshold(200_000, 20, 20)
    sys.set_asyncgen_hooks(firstiter=None)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.set_asyncgen_hooks(*hooks)
