"""`pubdice run`: wires the bot together, and runs it until told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
    nullcontext,
    suppress,
)

import discord

from bot import lean_answers
from bot.cli._trouble import TROUBLE, explain
from bot.client import PubBot
from bot.config import OwnerSettings, SettingsError
from bot.invite import invite_link
from bot.links import Links
from bot.ops import recovery
from bot.ops.backups import DailyBackups
from bot.ops.monitoring import monitored, rate_limit_counter
from bot.tables.landlord import Landlord
from bot.tables.workers import Workers
from cogs.setup import add_cogs
from storage.backup import make_folder
from storage.database import Unusable
from storage.engines import open_when_up, sqlite_path

log = logging.getLogger(__name__)

NO_TOKEN = "No DISCORD_TOKEN is set. Type `pubdice setup` to make one, or `pubdice demo` to try it."
BAD_TOKEN = "Discord rejected DISCORD_TOKEN. Type `pubdice setup` to enter a new one."
BAD_SHARDS = "Discord needs more shards than SHARD_COUNT. Raise it, or leave it empty."
_WAIT_FOR_POSTGRES = 60
AUTHENTICATION_FAILED, SHARDING_CODES = 4004, (4010, 4011)


async def run(settings: OwnerSettings) -> int:
    if settings.discord_token is None:
        raise SettingsError(NO_TOKEN)
    if settings.backup_dir:
        try:
            make_folder(settings.backup_dir)
        except Unusable as error:
            raise SettingsError(f"{error} Correct BACKUP_DIR, or leave it empty.") from None
    set_up_logging(settings.log_level)
    cancel_on_signals()
    lean_answers.use()
    with suppress(asyncio.CancelledError):
        database = await open_when_up(settings.database_url, _WAIT_FOR_POSTGRES)
        try:
            landlord = Landlord(database)
            await recovery.recover(landlord, sqlite_path(settings.database_url))
            bot = PubBot(
                landlord,
                Workers(),
                _set_up,
                shard_count=settings.shard_count,
                shard_ids=settings.shard_ids,
                http_trace=rate_limit_counter() if settings.metrics_port else None,
                links=Links(settings.privacy_url, settings.support_url),
            )
            async with bot, _monitoring(bot, settings), _backing_up(bot, settings):
                return await _serve(bot, settings.discord_token.get_secret_value())
        finally:
            await database.close()
    log.info("Stopped.")
    return 0


async def _set_up(bot: PubBot) -> None:
    async def has_commands() -> bool:
        try:
            return bool(await bot.tree.fetch_commands())
        except (discord.HTTPException, discord.RateLimited):  # the sync will name the cause
            return False

    await recovery.look_for_a_past(bot.landlord, has_commands)
    await add_cogs(bot)


@asynccontextmanager
async def _backing_up(bot: PubBot, settings: OwnerSettings) -> AsyncIterator[None]:
    async with AsyncExitStack() as held:
        if folder := settings.backup_dir:
            url, keep = settings.database_url, settings.backup_keep
            backups = DailyBackups(bot.database, bot.now, url, folder, keep)
            bot.clock.chores.append(backups.chore)
            held.push_async_callback(backups.close)
        yield


def _monitoring(bot: PubBot, settings: OwnerSettings) -> AbstractAsyncContextManager[None]:
    port = settings.metrics_port
    return monitored(bot, settings.metrics_host, port) if port else nullcontext()


async def _serve(bot: PubBot, token: str) -> int:
    try:
        await bot.login(token)
        print(f"Invite the bot to a server: {invite_link(bot.application_id or 0)}", flush=True)
        _tune_interpreter()
        await bot.serve()
    except discord.LoginFailure:
        raise SettingsError(BAD_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code in (AUTHENTICATION_FAILED, *SHARDING_CODES):
            raise SettingsError(
                BAD_SHARDS if closed.code in SHARDING_CODES else BAD_TOKEN
            ) from None
        raise
    except TROUBLE as error:
        print(f"{explain(error)} Then type `pubdice run` again.", file=sys.stderr)
        return 1
    return 0


def _tune_interpreter() -> None:
    # What has loaded so far lives for good, so a full collection need not stop to look at it.
    gc.freeze()
    gc.set_threshold(5_000)  # most of what a press makes is gone by the time it is answered
    # A write holds its lock while SQLite's thread waits for the interpreter: 5 ms by default.
    sys.setswitchinterval(0.001)


def set_up_logging(level: str) -> None:
    discord.utils.setup_logging(level=logging.getLevelNamesMapping()[level])
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # At DEBUG these would log tokens, and SQL with the secrets of games in progress.
    for library in ("discord", "aiosqlite", "PIL"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.root.level))
    # It would only announce the login, ahead of the one line about a rejected token.
    logging.getLogger("discord.client").setLevel(max(logging.WARNING, logging.root.level))


def cancel_on_signals() -> None:
    task, loop = asyncio.current_task(), asyncio.get_running_loop()

    def stop() -> None:
        if task and not task.cancelling():
            task.cancel()

    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, asyncio.run cancels on Ctrl-C itself
            loop.add_signal_handler(number, stop)
