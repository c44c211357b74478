"""Serves the metrics, and a health check, on `METRICS_PORT`."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiohttp
from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.client import PubBot
from bot.config import SettingsError
from bot.ops import metrics
from storage import tables
from storage.database import StorageError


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


@asynccontextmanager
async def monitored(bot: PubBot, host: str, port: int) -> AsyncIterator[None]:
    async def show_metrics(_: web.Request) -> web.Response:
        with suppress(StorageError):
            async with bot.database.read() as tx:
                metrics.LIVE_TABLES.set(await tables.count_open_on(tx, bot.own_shards()))
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def show_health(_: web.Request) -> web.Response:
        if bot.connected_shards() != bot.own_shards() or not bot.clock.heartbeat.discord_answers:
            return web.Response(status=503, text="not connected to Discord\n")
        if not bot.clock.is_keeping_time():
            return web.Response(status=503, text="cannot write to the database\n")
        return web.Response(text="ok\n")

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
