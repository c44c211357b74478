"""Starting with 10,000 unfinished tables after ten minutes down, against starting with none."""

import asyncio
import time

from storage.database.engines import open_database
from tests.bench.crowd import RUN, rooms, scratch_world
from tests.bench.stock import Stock, in_batches

TABLES, DOWN_FOR, WATCHED = 10_000, 600, 10


async def start_with(tables):
    async with scratch_world() as (world, folder):
        channels = rooms(world, TABLES + 1, a_server=100)
        await (await world.start_bot(RUN, cwd=folder)).stop()
        stock = Stock(await open_database(str(folder / "pubdice.db")), time.time() - DOWN_FOR)
        await in_batches(stock.start(room.guild.id, room.id) for room in channels[1 : tables + 1])
        await stock.shut_down()

        began = time.perf_counter()
        await world.start_bot(RUN, cwd=folder)
        await world.slash(world.user("Cid"), channels[0], "play shut-the-box")
        answering, calls = time.perf_counter() - began, world.call_count - world.probes
        await asyncio.sleep(WATCHED)
        return answering, world.call_count - world.probes - calls


async def run():
    (empty, _), (full, requests) = await start_with(0), await start_with(TABLES)
    print(f"first answer after {full:.2f} s, {full / empty:.2f}x a start with no tables")
    print(f"requests in the next {WATCHED} s: {requests}")


def main():
    asyncio.run(run())
