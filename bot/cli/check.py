"""`pubdice check` and `pubdice copy`: audit a database, or copy one and audit the copy."""

import os
import sys
import time
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.audit import problems
from bot.cli import _copies, _progress
from bot.ops.backup_folders import BackupFolders
from rules import pubs
from rules.text.words import count
from storage import audit, leaderboards
from storage.database import (
    NO_SERVER,
    Database,
    StorageError,
    Unavailable,
    Unusable,
    backup_rota,
    lineage,
    running_bots,
)
from storage.database.copy import NOT_EMPTY, copy
from storage.database.engines import as_guest, open_database, sqlite_file, sqlite_path
from storage.database.engines.sqlite_log import noted_loss
from storage.database.migrate import checked_version, migrate
from storage.database.restore import opened_backup

_RUNNING = (
    "The bot is running on the source, and later moves would stay behind, so nothing was copied. "
    "Stop it, and try again."
)
_LATELY = 2 * 24 * 60 * 60


async def check(url: str, folders: BackupFolders | None = None, *, rebuild: bool = False) -> int:
    """0 if all is well, and 1 if not. Only `rebuild` writes, and only to the standings."""
    folders = folders or BackupFolders(url)
    async with as_guest(url) as database:
        if rebuild:
            await _rebuild(database)
        loss = (path := sqlite_path(url)) and noted_loss(path)
        code = await _report(database, *([loss] if loss else []))
        await _tell_of_backups(database, folders)
    _copies.name_each(folders)
    if loss:
        print("`pubdice run` plays on from what remains.")
    return code


async def check_backup(file: Path) -> int:
    """The same audit, of a backup from this version or an older one."""
    async with AsyncExitStack() as held:
        with _progress.reported() as progress:
            backup = await held.enter_async_context(opened_backup(file, progress))
        return await _report(backup)


async def copy_and_check(source: str, target: str) -> int:
    async with AsyncExitStack() as held:
        original = await open_database(source, guest=True)
        held.push_async_callback(original.close)
        await _keep_bots_away(source, original, held)
        duplicate = await open_database(target, upgrade=_set_up_if_blank)
        held.push_async_callback(duplicate.close)
        try:
            with _progress.reported() as progress:
                rows = await copy(original, duplicate, progress)
        except (Unavailable, Unusable):
            raise
        except StorageError:
            print(
                "Nothing was copied: the source is damaged. Type `pubdice check`.", file=sys.stderr
            )
            return 1
        if sqlite_path(source):
            await _pass_on_a_restore(original, duplicate)
        print(f"Copied {count(rows, 'row')}.")
        return await _report(duplicate)


async def _keep_bots_away(url: str, database: Database, held: AsyncExitStack) -> None:
    """Whatever a bot did after the snapshot would be left behind."""
    path = sqlite_path(url)
    if path is None and await running_bots.any_on(database):
        raise Unusable(_RUNNING)
    if path and os.path.exists(f"{path}.lock"):  # a backup has none, and needs none
        try:
            held.callback(sqlite_file.lock_out_bots(path).close)
        except Unusable:
            raise Unusable(_RUNNING) from None


async def _set_up_if_blank(database: Database, name: str) -> None:
    """An older version may be playing on one that is not."""
    if await checked_version(database, name, guest=False):
        raise Unusable(NOT_EMPTY)
    await migrate(database, name)


async def _pass_on_a_restore(original: Database, duplicate: Database) -> None:
    async with original.read() as snapshot:
        if await lineage.is_backup(snapshot):
            async with duplicate.write(NO_SERVER) as tx:
                await lineage.note_restored(tx, "The database is a copy of a backup.", time.time())


async def _tell_of_backups(database: Database, folders: BackupFolders) -> None:
    with suppress(StorageError, TypeError, ValueError):  # the audit has named any damage
        async with database.read() as snapshot:
            rota = await backup_rota.load(snapshot)
        if rota.failure:
            print(f"The latest daily backup failed: {rota.failure}")
        if rota.made_at:
            made_at = datetime.fromtimestamp(rota.made_at, UTC)
            print(f"The latest good daily backup was made on {made_at:%Y-%m-%d at %H:%M} UTC.")
        # Another process may be making them, with other settings than these.
        if folders.why_none and (folders.setting or time.time() - rota.made_at > _LATELY):
            print(folders.why_none)


async def _rebuild(database: Database) -> None:
    async with database.read() as snapshot:
        servers = [server async for server in audit.every_server(snapshot)]
    with _progress.reported() as progress:
        for index, server in enumerate(servers, 1):
            progress(f"Recounting server {index:,} of {len(servers):,}")
            try:
                # A rebuild holds up a running bot, so only a server that needs one has it.
                async with database.read() as snapshot:
                    differences = await leaderboards.differences(snapshot, server)
                if differences:
                    async with database.write(server) as tx:
                        await leaderboards.rebuild(tx, server)
            except Unavailable:
                raise
            except Exception:  # whatever the damage is, the audit names it next
                print(f"{pubs.label(server)}: its results are too damaged to recount.")


async def _report(database: Database, *known: str) -> int:
    with _progress.reported() as progress:
        found = [*known, *await problems(database, progress)]
    if not found:
        print("All is well: every token and every game is accounted for.")
        return 0
    print(*found, sep="\n")
    print("The database failed its audit. Take a copy of it before you change anything.")
    return 1
