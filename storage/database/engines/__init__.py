"""Opens whichever engine a `DATABASE_URL` names."""

import asyncio
import logging
import os
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path

from storage.database import Database, Unreachable, Unusable
from storage.database.engines.sqlite_file import open_sqlite
from storage.database.migrate import Upgrade, migrate

log = logging.getLogger(__name__)

PATIENCE = 10.0
_BETWEEN_TRIES = 1.0
_POSTGRES = re.compile(r"postgres(?:ql)?(?:\+\w+)?://")


async def open_database(
    url: str, *, guest: bool = False, patience: float = PATIENCE, upgrade: Upgrade = migrate
) -> Database:
    """Open the database as the bot: create it if need be, migrate it, and on SQLite lock it.

    A `guest` works beside a running bot. It does none of those, and refuses a database that is
    missing or out of date. `patience` is how many seconds to wait for a turn or a connection.
    `upgrade` is for PostgreSQL, which has no file to lock and copy.
    """
    if path := sqlite_path(url):
        return await open_sqlite(path, guest=guest, patience=patience)
    _need_psycopg()
    from storage.database.engines.postgres import open_postgres

    return await open_postgres(url, guest=guest, patience=patience, upgrade=upgrade)


@asynccontextmanager
async def postgres_as_it_is(
    url: str, *, guest: bool, statement_limit: float = PATIENCE
) -> AsyncIterator[Database]:
    """A PostgreSQL database of any version, which is neither checked nor upgraded."""
    _need_psycopg()
    from storage.database.engines.postgres import connect

    database = await connect(url, guest=guest, patience=PATIENCE, statement_limit=statement_limit)
    try:
        yield database
    finally:
        await database.close()


def _need_psycopg() -> None:
    try:
        import_module("psycopg")
    except ModuleNotFoundError:
        raise Unusable(
            "PostgreSQL needs psycopg. In pubdice's folder and environment, "
            'type: pip install ".[postgres]"'
        ) from None
    except ImportError:
        raise Unusable("PostgreSQL needs libpq. Install your system's package of it.") from None


@asynccontextmanager
async def as_guest(url: str) -> AsyncIterator[Database]:
    """The database, open beside any running bot."""
    database = await open_database(url, guest=True)
    try:
        yield database
    finally:
        await database.close()


async def open_when_up(url: str, longest: float, upgrade: Upgrade = migrate) -> Database:
    """Open the database as the bot, waiting up to `longest` seconds for its server to start."""
    give_up_at, waiting = time.monotonic() + longest, False
    while True:
        try:
            return await open_database(url, upgrade=upgrade)
        except Unreachable:
            if time.monotonic() >= give_up_at:
                raise
        if not waiting:
            log.warning("PostgreSQL does not answer yet. Waiting up to %d seconds.", longest)
        waiting = True
        await asyncio.sleep(_BETWEEN_TRIES)


def sqlite_path(url: str) -> Path | None:
    """The file that `url` names, with links followed, or None if it names PostgreSQL."""
    if _POSTGRES.match(url):
        return None
    path = url.removeprefix("sqlite:///")
    # A mistyped address must not become a file's name, nor be repeated: it may hold a password.
    mistyped = path.startswith(("sqlite:", "postgres:", "postgresql:")) or any(
        sign in path for sign in ("://", "password=", "\0")
    )
    if mistyped or path.strip() in ("", ":memory:"):
        raise Unusable(
            "That database address is neither a file nor PostgreSQL. "
            "Set DATABASE_URL to sqlite:///pubdice.db or postgresql://user@host/name."
        )
    return Path(os.path.realpath(os.path.expanduser(path)))
