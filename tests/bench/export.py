"""The memory that `/me export` takes, for players with few games and with many.

One real game of Shut the Box is copied in SQL, with its moves, transfers and results. Each export
has a new process, whose peak memory is read before and after it.
"""

import asyncio
import re
import time
from pathlib import Path

from storage.database.engines import open_database
from tests.bench.crowd import RUN, scratch_world
from tests.bench.stock import Stock, counting

SIZES = (5_000, 25_000)
_LATER = "at + n * 601.37"
CHANGES = {
    "tables": {"number": "number + n"},
    "moves": {"table_number": "table_number + n", "at": _LATER},
    "results": {"table_number": "table_number + n", "serial": "serial + n", "at": _LATER},
    "transfers": {"number": "number + 10 * n", "key": "key || '/' || n", "at": _LATER},
}


async def fill(database, channel, user, games):
    server = channel.guild.id
    await Stock(database, time.time() - 601.37 * games).play(server, channel.id)
    async with database.write(server) as tx:
        await tx.run("UPDATE players SET user_id = ? WHERE number = 1", user.id)
        for table, changes in CHANGES.items():
            columns = ", ".join(changes.get(name, name) for name in await tx.columns(table))
            await tx.run(
                f"{counting(games - 1)} INSERT INTO {table} SELECT {columns} FROM up, {table}"
            )


def peak_mib(bot):
    status = Path(f"/proc/{bot.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) / 1024


async def measure(games):
    async with scratch_world() as (world, folder):
        channel, user = world.channel(), world.user("Ann")
        database = await open_database(str(folder / "pubdice.db"))
        await fill(database, channel, user, games)
        await database.close()
        bot = await world.start_bot(RUN, cwd=folder)
        await world.slash(world.user("Newcomer"), channel, "me export")
        before, began = peak_mib(bot), bot.cpu_seconds()
        asked = await world.slash(user, channel, "me export")
        await world.until(lambda: asked.original and asked.original.files, 120)
        took, (file,) = bot.cpu_seconds() - began, asked.original.files
        print(
            f"{games:,} games: {peak_mib(bot) - before:.1f} MiB more at the peak, "
            f"for {len(file.data) / 2**20:.1f} MiB of {file.name} in {took:.1f} s of CPU",
            flush=True,
        )


def main():
    for games in SIZES:
        asyncio.run(measure(games))
