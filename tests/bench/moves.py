"""CPU and requests for a press, against a bot that does nothing but answer.

That bot, the floor, sends a ready-made 15 kB picture and 12 buttons. CPU is the whole process's,
and the ratios vary by a few hundredths from run to run. With `--against`, keep `--length` to 0.6,
or tables idle long enough to be nudged, and the nudges are counted too.
"""

import asyncio
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

from tests import wire
from tests.bench import asked
from tests.bench.crowd import GAMES, RUN, open_duels, press_steadily, rooms, scratch_world

FLOOR = [sys.executable, str(Path(wire.__file__).with_name("floor_bot.py"))]
TABLES, RATE, ROUNDS, PRESSES = 20, 100, 6, 500


class FloorTable:
    pressing = False

    def __init__(self, world, message):
        self.world, self.message, self.user = world, message, world.user("Ann")

    async def press(self):
        return await self.world.click(self.user, self.message, label="0")


async def floor(stack):
    world, folder = await stack.enter_async_context(scratch_world())
    (folder / "board.png").write_bytes(Random(0).randbytes(15_000))
    channels = rooms(world, TABLES)
    settings = {"FLOOR_PNG": "board.png", "FLOOR_BUTTONS": "12"}
    bot = await world.start_bot(FLOOR, settings, cwd=folder)
    opened = [await world.slash(world.user("Ann"), channel, "start") for channel in channels]
    return world, bot, [FloorTable(world, action.message) for action in opened]


async def pubdice(stack, game, checkout=None):
    world, folder = await stack.enter_async_context(scratch_world())
    channels = rooms(world, TABLES)
    settings = {"PYTHONPATH": str(checkout)} if checkout else {}
    bot = await world.start_bot(RUN, settings, cwd=folder)
    return world, bot, await open_duels(world, channels, [game])


async def compare(contenders):
    """Milliseconds of CPU and requests for a press. They take turns, so drift touches all alike."""
    spent = {name: [0.0, 0] for name in contenders}
    presses = round(PRESSES * asked.length)
    for round_ in range(ROUNDS + 1):
        for name, (world, bot, tables) in contenders.items():
            cpu, calls = bot.cpu_seconds(), world.call_count - world.probes
            await press_steadily(tables, RATE, presses)
            if round_:  # the first only warms up
                spent[name][0] += bot.cpu_seconds() - cpu
                spent[name][1] += world.call_count - world.probes - calls
    total = ROUNDS * presses
    return {name: (cpu * 1000 / total, calls / total) for name, (cpu, calls) in spent.items()}


async def run():
    async with AsyncExitStack() as stack:
        contenders = {"floor": await floor(stack)}
        contenders |= {game: await pubdice(stack, game) for game in GAMES}
        for checkout in asked.against:
            for game in GAMES:
                contenders[f"{game} in {checkout}"] = await pubdice(stack, game, checkout)
        costs = await compare(contenders)
    for name, (cpu, requests) in costs.items():
        ratio = cpu / costs["floor"][0]
        print(f"{name}: {cpu:.2f} ms of CPU, {ratio:.2f}x the floor, {requests:.3f} requests")
    for checkout in asked.against:
        for game in GAMES:
            print(f"{game}: {costs[game][0] / costs[f'{game} in {checkout}'][0]:.2f}x {checkout}")


def main():
    asyncio.run(run())
