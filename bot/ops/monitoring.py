"""Serves the metrics, and a health check, on `METRICS_PORT`."""

import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiohttp
from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot import metrics
from bot.config import SettingsError
from bot.pubbot import PubBot
from storage.database import StorageError
from storage.table import tables

_TO_START, _TO_CONNECT_A_SHARD = 60, 6
"""Seconds. Discord takes a new shard every five."""


class _ErrorCounter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        metrics.ERRORS.inc()


def rate_limit_counter() -> aiohttp.TraceConfig:
    """For the client's session. discord.py retries a 429 by itself, and has no event for one."""

    async def count(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        if request.response.status == 429:
            metrics.RATE_LIMITS.inc()

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(count)
    return trace


class Health:
    """What the process is doing, from before it has a bot."""

    def __init__(self) -> None:
        self.bot: PubBot | None = None
        self.is_waiting = False
        """For another process to stop. A deploy stops that only once this one is healthy."""
        self._excused_until = 0.0

    def watch(self, bot: PubBot) -> None:
        """Having been called healthy, it must not be killed for the time that connecting takes."""
        if self.is_waiting:
            allowed = _TO_START + _TO_CONNECT_A_SHARD * len(bot.own_shards().ids)
            self._excused_until = time.monotonic() + allowed
        self.bot, self.is_waiting = bot, False

    def report(self) -> tuple[int, str]:
        if self.is_waiting:
            return 200, "waiting to take over"
        if (trouble := self._trouble()) is None:
            self._excused_until = 0
            return 200, "ok"
        return (200, "taking over") if time.monotonic() < self._excused_until else (503, trouble)

    def _trouble(self) -> str | None:
        if (bot := self.bot) is None:
            return "starting"
        if bot.connected_shards() != bot.own_shards() or not bot.clock.heartbeat.discord_answers:
            return "not connected to Discord"
        return None if bot.clock.is_keeping_time() else "cannot write to the database"


@asynccontextmanager
async def monitored(health: Health, host: str, port: int) -> AsyncIterator[None]:
    async def show_metrics(_: web.Request) -> web.Response:
        if bot := health.bot:
            with suppress(StorageError):
                async with bot.database.read() as tx:
                    metrics.LIVE_TABLES.set(await tables.count_open_on(tx, bot.own_shards()))
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def show_health(_: web.Request) -> web.Response:
        status, words = health.report()
        return web.Response(status=status, text=f"{words}\n")

    app = web.Application()
    app.add_routes([web.get("/metrics", show_metrics), web.get("/health", show_health)])
    runner, errors = web.AppRunner(app, access_log=None), _ErrorCounter(logging.ERROR)
    await runner.setup()
    logging.root.addHandler(errors)
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SettingsError(
                f"Cannot serve metrics on {host}:{port} ({error.strerror}). "
                "Change METRICS_PORT or METRICS_HOST, or leave them empty."
            ) from None
        yield
    finally:
        logging.root.removeHandler(errors)
        await runner.cleanup()
