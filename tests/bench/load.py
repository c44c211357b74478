"""10,000 open tables in 2,000 servers, at 300 presses a second.

Nine hundred are in play at once, with a press every three seconds, and the rest are lobbies. When
a game ends, its rematch is left open, and the lobby that has waited longest is played instead.
Each slower rate is held for half a minute first, to show how far this machine keeps up.
"""

import asyncio
import time
from collections import Counter, deque
from random import Random

from tests.acting import labels
from tests.bench import asked
from tests.bench.crowd import RUN, open_duels, press_steadily, rooms, scratch_world, spread

TABLES, A_SERVER, IN_PLAY = 10_000, 5, 900
RATE, PRESSES, STRETCHES = 300, 60_000, 4
SLOWER, SECONDS_AT_EACH = (50, 100, 150), 30


class Rota:
    pressing = False

    def __init__(self, lobbies):
        self.lobbies, self.duel = lobbies, lobbies.popleft()

    async def press(self):
        was_over = "Rematch" in labels(self.duel.table)
        action = await self.duel.press()
        if was_over:
            self.lobbies.append(self.duel)
            self.duel = self.lobbies.popleft()
        return action


def told_busy(duels):
    return sum(duel.told_busy for duel in duels)


async def run(settings=None, rate=RATE):
    async with scratch_world() as (world, folder):
        channels = rooms(world, TABLES, A_SERVER)
        bot = await world.start_bot(RUN, settings, cwd=folder)
        duels = await open_duels(world, channels, start=False)
        Random(0).shuffle(duels)
        lobbies, latencies = deque(duels), []
        rotas = [Rota(lobbies) for _ in range(IN_PLAY)]
        print(f"{TABLES:,} tables are open: {bot.rss_mib():.0f} MiB", flush=True)
        # Or they would all start, and end, in the same three seconds.
        for n, rota in enumerate(rotas):
            for _ in range(n % 12):
                await rota.press()
        for slower in (each for each in SLOWER if each < rate):
            stretch = await press_steadily(rotas, slower, slower * SECONDS_AT_EACH)
            print(f"at {slower} a second: {spread(stretch)}; {told_busy(duels)} busy", flush=True)
        before, cpu, began = told_busy(duels), bot.cpu_seconds(), time.perf_counter()
        for _ in range(STRETCHES):
            stretch = await press_steadily(rotas, rate, round(PRESSES * asked.length / STRETCHES))
            latencies += stretch
            memory = bot.rss_mib() + sum(bot.childrens_rss_mib())
            print(f"  {spread(stretch)}; {memory:.0f} MiB over all processes", flush=True)
        seconds, cpu = time.perf_counter() - began, bot.cpu_seconds() - cpu
        print(f"{len(latencies):,} presses at {len(latencies) / seconds:.0f} a second")
        print(f"{spread(latencies)}; {cpu / seconds:.0%} of a core")
        refused = Counter(call.error for call in world.rejected)
        print(f"told busy: {told_busy(duels) - before}; refused requests: {dict(refused)}")


def main():
    asyncio.run(run())
