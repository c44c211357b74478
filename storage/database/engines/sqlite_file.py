"""The SQLite file itself: looking it over, creating it, locking it and copying it."""

import asyncio
import logging
import os
import sqlite3
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.database import Database, StorageError, Unusable, dated_files
from storage.database.engines.sqlite import SqliteDatabase
from storage.database.engines.sqlite_log import is_anothers_log, note_any_loss
from storage.database.engines.sqlite_transaction import Damaged, result_code, translate
from storage.database.migrate import checked_version, migrate, migrations

log = logging.getLogger(__name__)

PRIVATE = 0o600  # the file holds the secrets of dice yet to be rolled
SMALLEST_PAGE = 512
CHECKED_WHOLE = 32 * 2**20  # bytes; reading all of a larger file would hold up the start
_OLDEST_SQLITE = (3, 31)


async def open_sqlite(path: Path, *, guest: bool, patience: float) -> Database:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise Unusable(
            f"pubdice needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later, and this Python "
            f"has {sqlite3.sqlite_version}. Use a newer Python, or set DATABASE_URL to PostgreSQL."
        )
    try:
        if path.is_dir():
            raise Unusable(f"{path} is a folder. Set DATABASE_URL to a file inside it.")
        await asyncio.to_thread(_look_over_the_log, path)
        if not guest:
            return await _open_as_bot(path, patience)
        if not path.exists():
            raise Unusable(
                f"There is no database at {path}. "
                "Check DATABASE_URL, or make one with `pubdice run`."
            )
        await _look_over(path, patience, guest=True)
        return await SqliteDatabase.connect(path, "rw", patience)
    except Unusable:
        raise
    except Damaged as error:
        raise _damaged(path) from error
    except (OSError, sqlite3.Error, StorageError) as error:
        raise Unusable(
            f"Cannot use {path} ({getattr(error, 'strerror', None) or error}). Set DATABASE_URL "
            "to a file that you may write, in a folder that exists, is writable and has room."
        ) from error


def write_snapshot(source: Path, target: Path, *, as_backup: bool = False) -> None:
    """Copy a live database to a new file, which appears whole or not at all. This blocks.

    `as_backup` marks the copy, so that a bot which starts on it knows that it has been restored.
    """
    try:
        with TemporaryDirectory(prefix=".pubdice-", dir=target.parent) as folder:
            draft = Path(folder, "draft.db")
            draft.touch(PRIVATE)
            with closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as connection:
                connection.execute("VACUUM INTO ?", (str(draft),))
            if as_backup:
                with closing(sqlite3.connect(draft)) as connection:
                    connection.execute("PRAGMA user_version = 1")
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            _publish(draft, target)
    except (OSError, sqlite3.Error) as error:
        raise translate(error) from error


def _publish(draft: Path, target: Path) -> None:
    try:
        os.link(draft, target)  # unlike a rename, this never replaces a file
    except OSError:
        if os.path.lexists(target):
            raise
        draft.rename(target)  # some file systems have no links
    sync_folder(target.parent)


def sync_folder(path: Path) -> None:
    with suppress(OSError):  # Windows cannot sync a folder
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


async def _open_as_bot(path: Path, patience: float) -> Database:
    version = 0
    if path.exists():
        # Ask first: a look would leave read-only log files, to trip the next start too.
        if not os.access(path, os.W_OK):
            raise PermissionError("no permission to write it")
        version = await _look_over(path, patience, guest=False)
    outdated = version < len(migrations())
    async with AsyncExitStack() as held:
        held.callback(lock_out_bots(path).close)
        if not path.exists():
            path.touch(PRIVATE)
        if version == 0:
            with suppress(PermissionError):  # an empty file that someone else made for us
                path.chmod(PRIVATE)
        elif outdated:
            backup = dated_files.set_aside(path.parent, f"{path.stem}-schema{version}")
            await asyncio.to_thread(write_snapshot, path, backup)
            log.info("Backed the database up to %s before upgrading it.", backup)
        await asyncio.to_thread(_use_write_ahead_log, path, patience)
        database = await SqliteDatabase.connect(path, "rw", patience, held.pop_all())
        held.push_async_callback(database.close)
        if outdated:
            await migrate(database, str(path))
        held.pop_all()
    return database


def _look_over_the_log(path: Path) -> None:
    """Only a crash leaves these files behind, unless a bot is running, which the lock tells."""
    if not (path.exists() and any(os.path.exists(f"{path}-{end}") for end in ("wal", "shm"))):
        return
    try:
        lock = lock_out_bots(path)
    except (Unusable, sqlite3.Error):
        return
    with closing(lock):
        if is_anothers_log(path):
            raise Unusable(
                f"{path}-wal was left by the database that {path.name} replaced, and would "
                "corrupt it. Move the -wal and -shm files away, or use `pubdice restore`."
            )
        note_any_loss(path)


async def _look_over(path: Path, patience: float, *, guest: bool) -> int:
    """Find the file's version, or a reason to refuse it, with no means of changing it."""
    size = path.stat().st_size
    journal = Path(f"{path}-wal")
    # SQLite overlooks a torn last page, and would start afresh on a file cut to a byte or none.
    # A log, though, mends the page that a full disk tore.
    logged = journal.exists() and journal.stat().st_size > 0
    if size < SMALLEST_PAGE and (size or logged):
        raise _damaged(path)
    async with AsyncExitStack() as held:
        database = await SqliteDatabase.connect(path, "ro", patience)
        held.push_async_callback(database.close)
        version = await checked_version(database, str(path), guest=guest)
        if guest:  # `pubdice check` wants to get in and say what the damage is
            return version
        async with database.read() as snapshot:
            if not logged and size % await snapshot.value("PRAGMA page_size"):
                raise _damaged(path)
            if size > CHECKED_WHOLE:
                for table in await snapshot.tables():
                    await snapshot.row(f'SELECT * FROM "{table}" LIMIT 1')
            elif await snapshot.value("PRAGMA quick_check(1)") != "ok":
                raise _damaged(path)
    return version


def lock_out_bots(path: Path) -> sqlite3.Connection:
    """Hold SQLite's own lock on an empty file: it works everywhere and dies with the process."""
    lock = sqlite3.connect(f"{path}.lock", timeout=0, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if result_code(error) == sqlite3.SQLITE_BUSY:
            raise Unusable(
                f"Another pubdice is already running on {path}. "
                "Stop that one, or set DATABASE_URL to another file."
            ) from None
        raise
    return lock


def _use_write_ahead_log(path: Path, patience: float) -> None:
    with closing(sqlite3.connect(path, timeout=patience)) as connection:
        if connection.execute("PRAGMA journal_mode").fetchone() == ("wal",):
            return
        # A crash here must leave no rollback journal, which a read-only look cannot get past.
        connection.execute("PRAGMA journal_mode = MEMORY")
        if connection.execute("PRAGMA journal_mode = WAL").fetchone() != ("wal",):
            raise OSError("its file system cannot keep a write-ahead log")


def _damaged(path: Path) -> Unusable:
    return Unusable(
        f"{path} is damaged, or is not a pubdice database. "
        "Type `pubdice restore` with your latest backup, or set DATABASE_URL to a new file."
    )
