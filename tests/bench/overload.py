"""For 20 seconds, 90% of the highest rate that a bot which only answers can sustain.

That bot, the floor, is pressed ever faster, for five seconds at each rate. It sustains a rate if it
keeps up with it, and answers every press within a second.
"""

import asyncio
import itertools
import math
import time
from contextlib import AsyncExitStack

from tests.bench import moves
from tests.bench.crowd import RUN, open_duels, press_steadily, rooms, scratch_world, spread
from tests.end_to_end.commands import assert_passes_check

TABLES, SECONDS, SHARE = 2_000, 20, 0.9
FIRST_RATE, STEP, TRIAL = 300, 50, 5


async def timed(tables, rate, seconds):
    """The rate that was reached, and the time that each press took."""
    began = time.perf_counter()
    latencies = await press_steadily(tables, rate, round(rate * seconds))
    return len(latencies) / (time.perf_counter() - began), latencies


async def floors_highest_rate():
    async with AsyncExitStack() as stack:
        _, _, tables = await moves.floor(stack, TABLES)
        for rate in itertools.count(FIRST_RATE, STEP):
            reached, latencies = await timed(tables, rate, TRIAL)
            if reached < 0.95 * rate or max(latencies) > 1:
                break
    return rate - STEP


async def run():
    highest = await floors_highest_rate()
    print(f"the floor sustains {highest} presses a second", flush=True)
    async with scratch_world() as (world, folder):
        channels = rooms(world, TABLES)
        bot = await world.start_bot(RUN, cwd=folder)
        duels = await open_duels(world, channels, start=False)
        reached, latencies = await timed(duels, SHARE * highest, SECONDS)
        print(f"{len(latencies):,} presses at {reached:.0f} a second: {spread(latencies)}")
        busy, unanswered = sum(duel.told_busy for duel in duels), latencies.count(math.inf)
        only_acknowledged = sum(duel.only_acknowledged for duel in duels)
        print(f"told busy: {busy}; acknowledged first: {only_acknowledged}; lost: {unanswered}")
        await bot.stop()
        await assert_passes_check(world, folder, "pubdice.db")


def main():
    asyncio.run(run())
