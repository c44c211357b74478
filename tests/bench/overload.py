"""About twice the presses that one process can serve."""

import asyncio
import subprocess
import sys

from tests.bench.crowd import RUN, open_duels, press_steadily, rooms, scratch_world, spread

TABLES, RATE, PRESSES = 1_000, 300, 6_000


async def run():
    async with scratch_world() as (world, folder):
        channels = rooms(world, TABLES)
        bot = await world.start_bot(RUN, cwd=folder)
        duels = await open_duels(world, channels)
        latencies = await press_steadily(duels, RATE, PRESSES)
        told = [m for channel in channels for m in channel.messages.values() if m.ephemeral]
        busy = sum("busy, try again" in message.text for message in told)
        unanswered = latencies.count(float("inf"))
        print(f"{PRESSES:,} presses at up to {RATE} a second: {spread(latencies)}")
        print(f"told busy: {busy}; told otherwise: {len(told) - busy}; unanswered: {unanswered}")
        await bot.stop()
        subprocess.run([sys.executable, "-m", "bot.cli", "check"], cwd=folder, check=True)


def main():
    asyncio.run(run())
