"""Opens a backup of any version, and puts it in the place of a database on either engine."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.database import (
    NO_SERVER,
    Database,
    StorageError,
    Unavailable,
    Unusable,
    dated_files,
    lineage,
    running_bots,
)
from storage.database.backup import back_up
from storage.database.copy import copy
from storage.database.engines import (
    PATIENCE,
    open_database,
    postgres_as_it_is,
    sqlite_file,
    sqlite_path,
)
from storage.database.engines.sqlite import SqliteDatabase
from storage.database.engines.sqlite_file import write_snapshot
from storage.database.engines.sqlite_transaction import Damaged
from storage.database.migrate import HISTORY, migrate, migrations
from storage.database.progress import Progress, unreported

Prepare = Callable[[Database, Database | None], Awaitable[None]]
"""Takes the backup's working copy, and the database that it will replace if that can be read.

If it raises, nothing is restored.
"""

RUNNING = "The bot is running on this database, so nothing was restored. Stop it, and try again."


@asynccontextmanager
async def opened_backup(file: Path, progress: Progress = unreported) -> AsyncIterator[Database]:
    """A backup, to be read. The file never changes: one from an older version is copied first."""
    async with AsyncExitStack() as held:
        if await _version_of(file) < len(migrations()):
            folder = Path(held.enter_context(TemporaryDirectory(prefix="pubdice-")))
            file = await _working_copy(file, folder, progress)
        yield await held.enter_async_context(_connected(file))


async def restore(
    url: str, file: Path, prepare: Prepare, folder: Path, progress: Progress = unreported
) -> Path | None:
    """Replace all the data at `url`, or none. Returns where the old data is, if there was any.

    SQLite's is left beside the database, and PostgreSQL's is written to `folder`.
    """
    await _version_of(file)
    try:
        if path := sqlite_path(url):
            return await _into_sqlite(path, file, prepare, progress)
        return await _into_postgres(url, file, prepare, folder, progress)
    except OSError as error:
        raise Unavailable(str(error)) from error


async def _into_sqlite(path: Path, file: Path, prepare: Prepare, progress: Progress) -> Path | None:
    if path.is_dir() or not os.access(path.parent, os.W_OK):
        raise Unusable(f"Cannot write {path}. Set DATABASE_URL to a file in a writable folder.")
    try:
        lock = sqlite_file.lock_out_bots(path)
    except Unusable:
        raise Unusable(RUNNING) from None
    with closing(lock), TemporaryDirectory(prefix=".pubdice-", dir=path.parent) as scratch:
        draft = await _working_copy(file, Path(scratch), progress)
        async with AsyncExitStack() as held:
            try:
                old = await held.enter_async_context(_connected(path))
                async with old.read() as snapshot:
                    tables = await snapshot.tables()
            except StorageError:  # it is missing or damaged, which is what restoring is for
                tables = {}
            if tables and HISTORY not in tables:
                raise Unusable(f"{path} holds another program's tables. Check DATABASE_URL.")
            restored = await held.enter_async_context(_connected(draft, writable=True))
            await prepare(restored, old if tables else None)
            async with restored.write(NO_SERVER) as tx:
                await lineage.unmark_backup(tx)
        return _swap(draft, path)


def _swap(draft: Path, path: Path) -> Path | None:
    """At every moment there is a database at `path`, so a crash cannot leave a blank one."""
    aside = dated_files.set_aside(path.parent, f"{path.stem}-before-restore")
    if had_data := path.exists():
        try:
            os.link(path, aside)
        except OSError:  # some file systems have no links
            shutil.copy(path, aside)
    if hasattr(os, "chown") and os.geteuid() == 0:  # the bot's own user must be able to open it
        owner = (path if had_data else path.parent).stat()
        for file in (draft, f"{path}.lock"):
            os.chown(file, owner.st_uid, owner.st_gid)
    for suffix in ("-wal", "-shm"):
        with suppress(FileNotFoundError):
            os.replace(f"{path}{suffix}", f"{aside}{suffix}")
    os.replace(draft, path)
    lineage.forget_file(path)
    sqlite_file.sync_folder(path.parent)
    return aside if had_data else None


async def _into_postgres(
    url: str, file: Path, prepare: Prepare, folder: Path, progress: Progress
) -> Path | None:
    progress("Making sure that the bot has stopped")
    await _refuse_if_running(url)
    await (await open_database(url)).close()  # this sets up a blank one, and upgrades an old one
    async with AsyncExitStack() as held:
        target = await open_database(url, guest=True)
        held.push_async_callback(target.close)
        scratch = held.enter_context(TemporaryDirectory(prefix=".pubdice-", dir=folder))
        draft = await _working_copy(file, Path(scratch), progress)
        restored = await held.enter_async_context(_connected(draft, writable=True))
        await prepare(restored, target)
        async with target.read() as snapshot:
            had_data = await snapshot.row("SELECT 1 FROM servers LIMIT 1")
        aside = dated_files.set_aside(folder, "pubdice-before-restore") if had_data else None
        if aside:
            await back_up(url, aside, progress)
        await _refuse_if_running(url)
        await copy(restored, target, progress, replace=True)
    return aside


async def _refuse_if_running(url: str) -> None:
    async with postgres_as_it_is(url, guest=True) as database:
        if await running_bots.any_on(database):
            raise Unusable(RUNNING)


async def _version_of(file: Path) -> int:
    if not file.is_file():
        raise Unusable(f"There is no backup at {file}. Name a file that `pubdice backup` wrote.")
    version = 0
    try:
        async with _connected(file) as database, database.read() as snapshot:
            if HISTORY in await snapshot.tables():
                version = await snapshot.value(f"SELECT MAX(version) FROM {HISTORY}")
            if file.stat().st_size % await snapshot.value("PRAGMA page_size"):
                version = 0
    except Damaged:
        pass
    except StorageError as error:
        raise Unusable(f"Cannot read {file} ({error}). Let this user read it.") from error
    if not version:
        raise Unusable(f"{file} is damaged, or is not a pubdice backup. Try another.")
    if version > len(migrations()):
        raise Unusable(f"{file} is from a newer pubdice. Upgrade pubdice, or try an older backup.")
    return version


async def _working_copy(file: Path, folder: Path, progress: Progress) -> Path:
    progress("Reading the backup")
    draft = folder.resolve() / "backup.db"
    try:
        await asyncio.to_thread(write_snapshot, file.resolve(), draft)
    except Damaged:
        raise Unusable(f"{file} is damaged. Try another backup.") from None
    progress("Upgrading a copy of the backup")
    async with _connected(draft, writable=True) as database:
        await migrate(database, str(file))
    return draft


@asynccontextmanager
async def _connected(path: Path, *, writable: bool = False) -> AsyncIterator[Database]:
    database = await SqliteDatabase.connect(path.resolve(), "rw" if writable else "ro", PATIENCE)
    try:
        yield database
    finally:
        await database.close()
