"""What a server of 100,000 wallets does to the presses of twenty others, on SQLite.

Its moderator makes the largest import, resets every wallet and exports the ledger, in the real
process. Each is timed from the command to its last file, and the presses go on for as long. The
wallets hold all sorts of sums, so the reset changes nearly every one.
"""

import asyncio
import itertools
import subprocess
import sys
import time
from random import Random

from bot.wallets import sheets
from storage.database.engines import open_database
from tests.acting import press
from tests.bench.crowd import RUN, open_duels, press_steadily, rooms, scratch_world, spread
from tests.bench.stock import counting
from tests.wire import File, Perm

WALLETS, TABLES, RATE = 100_000, 200, 100
FIRST_ID = 215_738_492_017_364_993


async def fill(database, server):
    """Each has had one grant."""
    each = f"{counting(WALLETS)} INSERT INTO"
    async with database.write(server) as tx:
        for statement in (
            f"INSERT INTO servers (id) VALUES ({server})",
            f"""{each} players (server_id, number, user_id, name)
                SELECT {server}, n, {FIRST_ID} + n * 48271 % 1000003 * 1000, 'Player ' || n FROM up
            """,
            f"""{each} transfers SELECT {server}, n, 'made-up:' || n, 'house', 0, 'wallet', n,
                1 + n * 2654435761 / 7 % 2000, 'grant', '', n FROM up""",
            f"""INSERT INTO accounts (server_id, kind, owner, balance)
                SELECT server_id, 'wallet', target_owner, amount FROM transfers
                WHERE server_id = {server}
                UNION ALL SELECT {server}, 'house', 0, -SUM(amount) FROM transfers
                WHERE server_id = {server}""",
        ):
            await tx.run(statement)


class Moderator:
    def __init__(self, world):
        self.world, self.channel = world, world.channel(guild=world.guild())
        self.user = world.user("Mo", Perm.MANAGE_GUILD)

    async def rests(self):
        await asyncio.sleep(4)

    async def imports(self):
        rng = Random(1)
        rows = range(sheets.MOST_ROWS)
        text = "\n".join(f"{rng.randrange(10**17, 10**18) | 1},{rng.randrange(999)}" for _ in rows)
        await self._agrees("admin import", "Import", file=File("balances.csv", text.encode()))

    async def resets(self):
        await self._agrees("admin reset", "Reset every wallet")

    async def exports(self):
        await self.world.slash(self.user, self.channel, "admin export")
        shown = self.channel.messages.values()
        await self.world.until(lambda: any("the last" in each.text for each in shown), 60)

    async def _agrees(self, command, label, **options):
        asked = await self.world.slash(self.user, self.channel, command, **options)
        await self.world.until(lambda: asked.original and asked.original.buttons, 60)
        await press(self.world, self.user, asked.original, label)
        await self.world.until(lambda: asked.original.files, 60)


async def press_during(job, duels):
    """Returns the seconds that the job took, and those of each press."""
    turns, seconds = itertools.cycle(duels), []

    async def timed():
        await asyncio.sleep(0.5)
        began = time.perf_counter()
        await job()
        return time.perf_counter() - began

    async with asyncio.TaskGroup() as group:
        working = group.create_task(timed())
        while not working.done():
            seconds.append(group.create_task(press_steadily(turns, RATE, RATE)))
            await asyncio.sleep(1)
    return working.result(), [latency for second in seconds for latency in second.result()]


def told_busy(channels):
    shown = (message for channel in channels for message in channel.messages.values())
    return sum("busy, try again" in message.text for message in shown)


async def run():
    async with scratch_world() as (world, folder):
        world.keep = None  # or it would forget a long job's token
        channels, moderator = rooms(world, TABLES), Moderator(world)
        database = await open_database(str(folder / "pubdice.db"))
        await fill(database, moderator.channel.guild.id)
        await database.close()
        bot = await world.start_bot(RUN, cwd=folder)
        duels = await open_duels(world, channels)
        print(f"{RATE} presses a second, at {TABLES} tables elsewhere")
        for name, job in (
            ("nothing else", moderator.rests),
            (f"importing {sheets.MOST_ROWS:,} wallets", moderator.imports),
            ("resetting every wallet", moderator.resets),
            ("exporting the ledger", moderator.exports),
        ):
            before = told_busy(channels)
            took, latencies = await press_during(job, duels)
            busy = told_busy(channels) - before
            print(f"{name} ({took:.1f} s): {spread(latencies)}; told busy: {busy}", flush=True)
        await bot.stop()
        subprocess.run([sys.executable, "-m", "bot.cli", "check"], cwd=folder, check=True)


def main():
    asyncio.run(run())
