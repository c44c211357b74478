"""1,000 live tables at 100 presses a second, for 100,000 moves."""

import asyncio

from tests.bench import asked
from tests.bench.crowd import RUN, open_duels, press_steadily, rooms, scratch_world, spread

TABLES, RATE, MOVES, STRETCH = 1_000, 100, 100_000, 10_000


async def run(settings=None):
    async with scratch_world() as (world, folder):
        channels = rooms(world, TABLES)
        bot = await world.start_bot(RUN, settings, cwd=folder)
        duels, latencies = await open_duels(world, channels), []
        calls, stretch = world.call_count - world.probes, round(STRETCH * asked.length)
        while (moves := sum(duel.moves for duel in duels)) < MOVES * asked.length:
            print(f"after {moves:,} moves: {bot.rss_mib():.1f} MiB", flush=True)
            latencies += await press_steadily(duels, RATE, stretch)
        print(f"after {moves:,} moves: {bot.rss_mib():.1f} MiB")
        requests = (world.call_count - world.probes - calls) / len(latencies)
        print(f"{len(latencies):,} presses: {spread(latencies)}; {requests:.3f} requests each")
        print(f"refused requests: {len(world.rejected)}")


def main():
    asyncio.run(run())
