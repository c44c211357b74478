"""Every press of a pub night at which fifty press as fast as they are answered."""

import asyncio

from tests.acting import is_over, table_in
from tests.bench.crowd import RUN, scratch_world, spread
from tests.end_to_end.pub_night import gather_a_crowd, play_round, until_round


async def run():
    async with scratch_world() as (world, folder):
        channel = world.channel()
        await world.start_bot(RUN, cwd=folder)
        players = await gather_a_crowd(world, channel, rounds=3, ante=10, prizes="50/30/20")
        for number in (1, 2, 3):
            await until_round(world, channel, number)
            await asyncio.gather(*(play_round(world, channel, user) for user in players))
        await world.until(lambda: is_over(table_in(channel)))
        print(f"{len(world.latencies):,} presses: {spread(world.latencies)}")
        print(f"refused requests: {len(world.rejected)}")


def main():
    asyncio.run(run())
