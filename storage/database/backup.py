"""Takes a consistent copy of a running bot's database, always as one SQLite file."""

import asyncio
import os
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.database import Database, Unavailable, Unusable, dated_files
from storage.database.copy import copy
from storage.database.engines import PATIENCE, open_database, sqlite_path
from storage.database.engines.sqlite import SqliteDatabase
from storage.database.engines.sqlite_file import PRIVATE, write_snapshot
from storage.database.migrate import migrate
from storage.database.progress import Progress, unreported


async def back_up(url: str, target: Path | None, progress: Progress = unreported) -> Path:
    """Write a backup to `target`, and return its path. It never replaces a file.

    Given a folder, or None for the working directory, it names the backup by the time.
    """
    target = _new_file(target or Path())
    source = await open_database(url, guest=True)
    try:
        if path := sqlite_path(url):
            await _write(path, target, progress)
        else:
            await export(source, target, progress)
    except OSError as error:
        raise Unavailable(str(error)) from error
    finally:
        await source.close()
    return target


def make_folder(folder: Path) -> Path:
    """A folder for backups, which is made if need be, for its owner only."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Unusable(f"Cannot make the folder {folder} ({error.strerror}).") from None
    if not os.access(folder, os.W_OK):
        raise Unusable(f"Cannot write in the folder {folder}. Let this user write there.")
    return folder


def _new_file(target: Path) -> Path:
    if os.path.isdir(target):
        target = dated_files.new_path(target, "pubdice")
    if os.path.lexists(target):
        raise Unusable(f"{target} already exists. Give `pubdice backup` a new name.")
    if not os.path.isdir(target.parent) or not os.access(target.parent, os.W_OK):
        raise Unusable(
            f"Cannot write {target}. Give `pubdice backup` a folder that exists and is writable."
        )
    return target


async def export(
    source: Database, target: Path, progress: Progress = unreported, *, version: int | None = None
) -> None:
    """Back up a database of either engine row by row. Give its `version` if that is an old one."""
    async with AsyncExitStack() as held:
        folder = held.enter_context(TemporaryDirectory(prefix=".pubdice-", dir=target.parent))
        path = Path(folder, "export.db").resolve()
        path.touch(PRIVATE)
        draft = await SqliteDatabase.connect(path, "rw", PATIENCE)
        held.push_async_callback(draft.close)
        await migrate(draft, str(target), up_to=version)
        await copy(source, draft, progress)
        await _write(path, target, progress)


async def _write(source: Path, target: Path, progress: Progress) -> None:
    progress(f"Writing {target.name}")
    await asyncio.to_thread(write_snapshot, source, target, as_backup=True)
