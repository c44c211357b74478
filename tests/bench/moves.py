"""CPU and requests for a press, against a bot that does nothing but answer.

That bot, the floor, sends a ready-made 15 kB picture and 12 buttons. CPU is the whole process's,
and the ratios vary by a few hundredths from run to run. A checkout that is named by `--against`
runs in its own `.venv`. Longer rounds would let tables idle until they were nudged.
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
TABLES, RATE, ROUNDS, PRESSES = 20, 100, 10, 200
KINDS = {game: (game, {}) for game in GAMES} | {
    "cant-stop, pace quick": ("cant-stop", {"pace": "quick"})
}
"""Can't Stop's default pace may differ between checkouts. A quick press makes two moves."""


class FloorTable:
    pressing = False

    def __init__(self, world, message):
        self.world, self.message, self.user = world, message, world.user("Ann")

    async def press(self):
        return await self.world.click(self.user, self.message, label="0")


async def floor(stack, tables=TABLES):
    world, folder = await stack.enter_async_context(scratch_world())
    (folder / "board.png").write_bytes(Random(0).randbytes(15_000))
    channels = rooms(world, tables)
    settings = {"FLOOR_PNG": "board.png", "FLOOR_BUTTONS": "12"}
    bot = await world.start_bot(FLOOR, settings, cwd=folder)
    opened = [await world.slash(world.user("Ann"), channel, "start") for channel in channels]
    return world, bot, [FloorTable(world, action.message) for action in opened]


async def pubdice(stack, game, checkout=None, **options):
    world, folder = await stack.enter_async_context(scratch_world())
    channels = rooms(world, TABLES)
    command = [str(checkout / ".venv/bin/python"), *RUN[1:]] if checkout else RUN
    settings = {"PYTHONPATH": str(checkout)} if checkout else {}
    bot = await world.start_bot(command, settings, cwd=folder)
    return world, bot, await open_duels(world, channels, [game], **options)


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
        for name, (game, options) in KINDS.items():
            contenders[name] = await pubdice(stack, game, **options)
            for checkout in asked.against:
                contenders[name, checkout] = await pubdice(stack, game, checkout, **options)
        costs = await compare(contenders)
    floor_cpu = costs["floor"][0]
    print(f"floor: {floor_cpu:.2f} ms of CPU")
    for name in KINDS:
        cpu, requests = costs[name]
        ratios = [f"{cpu / costs[name, checkout][0]:.2f}x {checkout}" for checkout in asked.against]
        print(f"{name}: {cpu:.2f} ms of CPU, {cpu / floor_cpu:.2f}x the floor", *ratios, sep=", ")
        print(f"  {requests:.3f} requests")


def main():
    asyncio.run(run())
