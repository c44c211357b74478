"""What the bot does for its own data, whether or not it can reach Discord."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from bot.ops.backup_folders import BackupFolders
from bot.ops.backups import DailyBackups
from bot.pubbot import PubBot
from storage.database import NO_SERVER, dated_files
from storage.due import receipts

log = logging.getLogger(__name__)


@asynccontextmanager
async def scheduled(bot: PubBot, folders: BackupFolders, keep: int) -> AsyncIterator[None]:
    async def expire_copies() -> None:
        for path in await asyncio.to_thread(dated_files.expire, folders.every, bot.now()):
            log.info("Deleted %s, which has expired.", path)

    async def prune_receipts() -> None:
        async with bot.database.write(NO_SERVER) as tx:
            await receipts.prune(tx, bot.now())

    bot.clock.housework += [expire_copies, prune_receipts]
    async with AsyncExitStack() as held:
        if folder := folders.daily:
            stem = folders.daily_stem
            backups = DailyBackups(bot.database, bot.now, folders.url, folder, keep, stem)
            bot.clock.housework.append(backups.look)
            held.push_async_callback(backups.close)
        else:
            log.log(logging.INFO if folders.setting else logging.WARNING, "%s", folders.why_none)
        yield
