"""A cup of 64, played to its end at full speed with rate limits on."""

import asyncio
import time

from tests.bench.crowd import RUN, scratch_world, spread
from tests.end_to_end.cup_day import CupDay


async def run():
    async with scratch_world() as (world, folder):
        world.rate_limits.enabled = True
        day = CupDay(world, world.channel(), 64)
        await world.start_bot(RUN, cwd=folder)
        await day.start(ante=10, prizes="50/30/10/10")
        began = time.monotonic()
        await day.play()
        waits = [wait for wait in day.waits.values() if wait is not None]
        print(f"{len(day.waits)} matches in {time.monotonic() - began:.0f} s")
        print(f"{len(waits)} after the first round opened: {spread(waits)}")
        print(f"429s: {sum(call.status == 429 for call in world.rejected)}")
        print(f"refused requests: {[call.error for call in world.rejected]}")


def main():
    asyncio.run(run())
