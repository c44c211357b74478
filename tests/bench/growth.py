"""What a move costs with ten times the tables, players and history."""

import asyncio
import time
from contextlib import AsyncExitStack

from storage.database import NO_SERVER
from storage.database.engines import open_database
from tests.bench.crowd import RUN, open_duels, rooms, scratch_world
from tests.bench.moves import TABLES, compare
from tests.bench.stock import Stock, ids, in_batches

OPEN, FINISHED = 100, 500


async def grown(stack, times):
    """The games that are measured are in the same two servers as all the rest."""
    world, folder = await stack.enter_async_context(scratch_world())
    channels = rooms(world, TABLES)
    servers = sorted({channel.guild for channel in channels}, key=lambda guild: guild.id)
    stock = Stock(await open_database(str(folder / "pubdice.db")), time.time())
    await in_batches(stock.play(servers[n % 2].id, next(ids)) for n in range(FINISHED * times))
    idle = [world.channel(guild=servers[n % 2]) for n in range(OPEN * times)]
    await in_batches(stock.start(room.guild.id, room.id) for room in idle)
    async with stock.database.write(NO_SERVER) as tx:
        await tx.run("UPDATE tables SET due_at = due_at + 86400")  # so that none is nudged
    await stock.shut_down()
    bot = await world.start_bot(RUN, cwd=folder)
    return world, bot, await open_duels(world, channels)


async def run():
    async with AsyncExitStack() as stack:
        costs = await compare({times: await grown(stack, times) for times in (1, 10)})
    for times, (cpu, requests) in costs.items():
        print(
            f"{OPEN * times:,} open tables, {FINISHED * times:,} finished games, "
            f"{2 * (OPEN + FINISHED) * times:,} players: {cpu:.2f} ms, {cpu / costs[1][0]:.2f}x, "
            f"{requests:.3f} requests"
        )


def main():
    asyncio.run(run())
