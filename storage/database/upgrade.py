"""Upgrades a PostgreSQL database once no older bot is running on it, and backs it up first."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from storage.database import (
    Database,
    StorageError,
    Transaction,
    Unavailable,
    Unusable,
    dated_files,
    leases,
    running_bots,
)
from storage.database.backup import export, make_folder
from storage.database.migrate import checked_version, migrate, migrations

log = logging.getLogger(__name__)

_BETWEEN_LOOKS = 0.5


class _BotIsRunning(Exception):
    pass


async def upgrade(
    database: Database, name: str, *, folder: Path, on_waiting: Callable[[], Awaitable[None]]
) -> None:
    """`on_waiting` is called before each wait, and `folder` takes the backup."""
    if await checked_version(database, name, guest=False) == 0:
        await migrate(database, name)
        return
    log.info("The database needs an upgrade, which waits until no older pubdice is running on it.")
    while await checked_version(database, name, guest=False) < len(migrations()):
        await on_waiting()
        if not await running_bots.any_on(database):
            with suppress(_BotIsRunning):
                await _back_up_and_migrate(database, name, folder)
                return
        await asyncio.sleep(_BETWEEN_LOOKS)


async def _back_up_and_migrate(database: Database, name: str, folder: Path) -> None:
    made: list[Path] = []

    async def back_up(tx: Transaction, version: int) -> None:
        if await running_bots.any_on(database):  # a waiting process may have just taken over
            raise _BotIsRunning
        await leases.revoke_all(tx)
        try:
            backup = dated_files.set_aside(make_folder(folder), f"pubdice-schema{version}")
            await export(database, backup, version=version)
        except (OSError, StorageError) as error:
            raise Unusable(
                f"{name} is unchanged, as it could not be backed up before its upgrade "
                f"({str(error).rstrip('.')}). Set BACKUP_DIR to a writable folder with room."
            ) from error
        made.append(backup)
        log.info("Backed the database up to %s before upgrading it.", backup)

    try:
        await migrate(database, name, before=back_up)
    except Unusable as error:
        # Nothing has changed, and a supervisor that tries again and again must not fill the disk.
        if made and not isinstance(error.__cause__, Unavailable):
            made[0].unlink()
        raise
