"""`pubdice run`: wires the bot together, and runs it until told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress
from functools import partial

import discord

from bot.cli._installing import how_to_play_in_chats
from bot.cli._trouble import TROUBLE, explain
from bot.client.discord_internals import answer_leanly, silence_voice_warnings
from bot.client.invite import invite_link
from bot.client.links import Links
from bot.config import OwnerSettings, SettingsError
from bot.kinds import new_context
from bot.ops import housework, logins, recovery
from bot.ops.backup_folders import BackupFolders
from bot.ops.lease import LeaseLost, leased
from bot.ops.monitoring import Health, monitored, rate_limit_counter
from bot.pubbot import PubBot
from bot.table.workers import Workers
from cogs.setup import add_cogs
from storage.database import Unusable
from storage.database.backup import make_folder
from storage.database.engines import open_when_up, sqlite_path
from storage.database.upgrade import upgrade
from storage.due import Shards

log = logging.getLogger(__name__)

NO_TOKEN = "No DISCORD_TOKEN is set. Type `pubdice setup` to make one, or `pubdice demo` to try it."
BAD_TOKEN = "Discord rejected DISCORD_TOKEN. Type `pubdice setup` to enter a new one."
BAD_SHARDS = "Discord needs more shards than SHARD_COUNT. Raise it, or leave it empty."
_WAIT_FOR_POSTGRES = 60
AUTHENTICATION_FAILED, SHARDING_CODES = 4004, (4010, 4011)


async def run(settings: OwnerSettings) -> int:
    if settings.discord_token is None:
        raise SettingsError(NO_TOKEN)
    folders = BackupFolders(settings.database_url, settings.backup_dir)
    if folders.chosen:
        try:
            make_folder(folders.chosen)
        except Unusable as error:
            raise SettingsError(f"{error} Correct BACKUP_DIR, or leave it empty.") from None
    set_up_logging(settings.log_level)
    cancel_on_signals()
    answer_leanly()
    try:
        return await _run(settings, settings.discord_token.get_secret_value(), folders)
    except LeaseLost:
        log.error("Stopped, as another process took over while this one was stalled or cut off.")
        return 1
    except asyncio.CancelledError:
        log.info("Stopped.")
        return 0


async def _run(settings: OwnerSettings, token: str, folders: BackupFolders) -> int:
    url, port, health = settings.database_url, settings.metrics_port, Health()

    async def on_waiting() -> None:
        if not health.is_waiting:
            await _check_token(token)
            health.is_waiting = True

    async with AsyncExitStack() as held:
        if port:
            await held.enter_async_context(monitored(health, settings.metrics_host, port))
        carefully = partial(upgrade, folder=folders.aside, on_waiting=on_waiting)
        database = await open_when_up(url, _WAIT_FOR_POSTGRES, carefully)
        held.push_async_callback(database.close)
        if (path := sqlite_path(url)) is None:  # a file is locked as it is opened
            shards = Shards()
            if settings.shard_count and settings.shard_ids:
                shards = Shards(settings.shard_count, tuple(settings.shard_ids))
            database = await held.enter_async_context(leased(database, url, shards, on_waiting))
        context = new_context(database)
        await recovery.recover(context, path)
        bot = PubBot(
            context,
            Workers(),
            _set_up,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
            http_trace=rate_limit_counter() if port else None,
            links=Links(settings.privacy_url, settings.support_url),
        )
        health.watch(bot)
        async with bot:
            return await _serve(bot, token, folders, settings.backup_keep)


async def _check_token(token: str) -> None:
    """Before a deploy is told to stop the process that works, in favour of this one."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            with suppress(*TROUBLE):
                await client.login(token)
        except discord.LoginFailure:
            raise SettingsError(BAD_TOKEN) from None


async def _set_up(bot: PubBot) -> None:
    async def has_commands() -> bool:
        try:
            return bool(await bot.tree.fetch_commands())
        except (discord.HTTPException, discord.RateLimited):  # the sync will name the cause
            return False

    await recovery.look_for_a_past(bot.context, has_commands)
    await add_cogs(bot)


async def _serve(bot: PubBot, token: str, folders: BackupFolders, backups_kept: int) -> int:
    try:
        await bot.login(token)
        application = bot.application or await bot.application_info()
        print(f"Invite the bot to a server: {invite_link(application.id)}")
        print(how_to_play_in_chats(application), flush=True)
        _tune_interpreter()
        async with housework.scheduled(bot, folders, backups_kept):
            await logins.wait_for_enough(bot)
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
    silence_voice_warnings()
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
