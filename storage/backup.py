"""Takes a consistent copy of a running bot's database, always as one SQLite file."""

import asyncio
import os
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.copy import copy
from storage.database import Database, Unavailable, Unusable
from storage.engines import open_database, sqlite_path
from storage.engines.sqlite_file import dated_path, write_snapshot


async def back_up(url: str, target: Path | None) -> Path:
    """Write a backup to `target`, and return its path. It never replaces a file.

    Given a folder, or None for the working directory, it names the backup by the time.
    """
    target = _new_file(target or Path())
    source = await open_database(url, guest=True)
    try:
        if path := sqlite_path(url):
            await asyncio.to_thread(write_snapshot, path, target)
        else:
            await _export(source, target)
    except OSError as error:
        raise Unavailable(str(error)) from error
    finally:
        await source.close()
    return target


def _new_file(target: Path) -> Path:
    if os.path.isdir(target):
        target = dated_path(target, "pubdice")
    if os.path.lexists(target):
        raise Unusable(f"{target} already exists. Give `pubdice backup` a new name.")
    if not os.path.isdir(target.parent) or not os.access(target.parent, os.W_OK):
        raise Unusable(
            f"Cannot write {target}. Give `pubdice backup` a folder that exists and is writable."
        )
    return target


async def _export(source: Database, target: Path) -> None:
    async with AsyncExitStack() as held:
        folder = held.enter_context(TemporaryDirectory(prefix=".pubdice-", dir=target.parent))
        path = Path(folder, "export.db").resolve()
        export = await open_database(str(path))
        held.push_async_callback(export.close)
        await copy(source, export)
        await asyncio.to_thread(write_snapshot, path, target)
