"""`pubdice demo`: the real bot in a simulated Discord, played in a browser."""

import asyncio
import tempfile
from contextlib import suppress
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo, available_timezones

from bot.cli.run import cancel_on_signals, set_up_logging
from bot.config import SettingsError
from bot.kinds import new_context
from bot.table.workers import Workers
from cogs import locales
from cogs.help.welcome import Welcome
from rules.games import GAMES
from rules.table.terms import TIMER
from storage import servers, shop
from storage.database.engines import open_database

if TYPE_CHECKING:
    from bot.cli.simulated_discord import Simulation

SEATS = ("Ann", "Bob", "Cid", "Dee", "Eve", "Fay")
"""Enough for a cup of four, and two to enter a sweepstake on it."""
HOUR = 3_600
PORTS = range(65_536)
EXTRA_MODULES = ("simcord", "markdown_it", "linkify_it", "regex")
_WARES = {"Regular": (200, 7), "High Roller": (1_000, None)}

NO_EXTRA = "The demo needs the `demo` extra. Type `python run.py demo`, or install `pubdice[demo]`."
TWO_SEATS = f"To play the other seat, change “Viewing as” from {SEATS[0]} to {SEATS[1]}."


def demo(port: int, language: str = locales.ENGLISH) -> int:
    if not all(map(find_spec, EXTRA_MODULES)):
        raise SettingsError(NO_EXTRA)
    if port not in PORTS:
        raise SettingsError(f"--port must be from 0 to {PORTS[-1]}.")
    if (code := locales.nearest(language)) is None:
        raise SettingsError(f"--language must be one of {', '.join(locales.available())}.")
    # simcord forgets its messages and hands out the same ids again, so no table may outlive it.
    with tempfile.TemporaryDirectory(prefix="pubdice-demo-") as folder:
        asyncio.run(_run(Path(folder) / "demo.db", port, code))
    return 0


async def _run(path: Path, port: int, language: str) -> None:
    from bot.cli.simulated_discord import simulate

    # Only now, as importing simcord makes discord.py warn of a client that is not ours.
    set_up_logging("WARNING")
    cancel_on_signals()
    with suppress(asyncio.CancelledError):
        database = await open_database(str(path))
        try:
            async with simulate(new_context(database), Workers(), SEATS, topic=TWO_SEATS) as pub:
                await _open_up(pub, language)
                await _serve(pub, port)
        finally:
            await database.close()


async def _open_up(pub: "Simulation", language: str = locales.ENGLISH) -> None:
    server = pub.env.guild.id
    settings = servers.ServerSettings(house_rules={game: {TIMER.name: HOUR} for game in GAMES})
    wares = [
        shop.Ware(pub.env.guild.create_role(name).id, *terms) for name, terms in _WARES.items()
    ]
    async with pub.bot.database.write(server) as tx:
        for ware in wares:
            await shop.put_on_sale(tx, server, ware)
        await servers.save_settings(tx, server, settings)
    if language != locales.ENGLISH:
        await pub.speak(language)
    # simcord announces a new server as one that the bot was in all along.
    await pub.bot.cog(Welcome).on_guild_join(pub.bot.guilds[0])


async def _serve(pub: "Simulation", port: int) -> None:
    from simcord import SetupError

    from bot.cli.live_preview import LivePreview

    preview = pub.env.preview(
        pub.channel, viewers=pub.members, layout="channel", timezone=_local_zone(), port=port
    )
    live = LivePreview(preview)
    try:
        await preview.__aenter__()
    except SetupError as error:
        if not isinstance(error.__cause__, OSError):
            raise
        raise SettingsError(
            f"Port {port} is in use or not allowed. Type `pubdice demo` for any free one."
        ) from None
    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(work)
            for work in (
                live.run(),
                pub.bot.clock.run(pub.bot.connected_shards),
                _keep_real_time(pub),
            )
        ]
        print(f"The demo is open at {preview.url}")
        print(f"Press a game, or type /play. {TWO_SEATS}")
        print("Ctrl-C stops it. Nothing is kept.", flush=True)
        await preview.wait_closed()
        for task in tasks:
            task.cancel()


async def _keep_real_time(pub: "Simulation") -> None:
    while True:
        pub.set_clock(pub.bot.now())
        await asyncio.sleep(0.25)


def _local_zone() -> str:
    """The preview wants a zone by name. Any whose clocks agree with this machine's will do."""
    now = datetime.now().astimezone()
    names = ["UTC", *sorted(available_timezones())]
    alike = (n for n in names if now.astimezone(ZoneInfo(n)).utcoffset() == now.utcoffset())
    return next(alike, "UTC")
