"""The real `pubdice` command, as an operator would type it."""

import asyncio
import sys

from tests.wire import TOKEN, redirected

PUBDICE = [sys.executable, "-m", "bot.cli"]


async def start_bot(world, folder, url, **settings):
    return await world.start_bot(
        [*PUBDICE, "run"], {"DATABASE_URL": str(url), **settings}, cwd=folder
    )


async def pubdice(world, folder, url, *arguments):
    """The exit code, and the lines that it printed."""
    process = await asyncio.create_subprocess_exec(
        *PUBDICE,
        *map(str, arguments),
        cwd=folder,
        env=redirected(world.url, {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": str(url)}),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(), 180)
    finally:
        if process.returncode is None:
            process.kill()
    return process.returncode, output.decode().splitlines()


async def assert_passes_check(world, folder, url):
    code, lines = await pubdice(world, folder, url, "check")
    assert code == 0, lines
