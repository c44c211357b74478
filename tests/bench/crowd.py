"""Load for the real process: tables that play for ever, pressed at a steady rate.

The tables are duels that go on to a rematch, so presses include joining, starting and settling.
A time to answer runs from the press leaving the stand-in to its first response arriving there.
"""

import asyncio
import itertools
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from cogs.kit.replies import DEFER_AFTER
from tests.acting import is_over, labels, moves_on, press, sensible_move, whose_turn
from tests.wire import NoAck, World

RUN = [sys.executable, "-m", "bot.cli", "run"]
GAMES = ("shut-the-box", "cant-stop")
TABLES_A_SERVER = 10


class Duel:
    """Two people who play, and then ask for a rematch."""

    def __init__(self, world, channel, game, **options):
        self.world, self.channel, self.game, self.options = world, channel, game, options
        self.players = world.user("Ann"), world.user("Bob")
        self.told_busy = self.only_acknowledged = 0
        self.pressing = False

    @property
    def table(self):
        newest_first = reversed(self.channel.messages.values())
        # A server's welcome has buttons too, and may come at any time.
        return next(m for m in newest_first if not m.ephemeral and m.buttons and "Game " in m.text)

    async def open(self, start):
        await self.world.slash(
            self.players[0], self.channel, f"play {self.game}", ante=1, **self.options
        )
        shown = self.channel.messages.values()
        await self.world.until(lambda: any("Game " in message.text for message in shown))
        for _ in ("Join", "Start") if start else ():
            await self.press()

    async def press(self):
        (ann, bob), table = self.players, self.table
        if is_over(table):
            action = await press(self.world, ann, table, "Rematch")
            if not action.original.ephemeral:
                table.files = []  # the stand-in need not keep every old picture
        elif "Ready" in labels(table):
            action = await press(self.world, whose_turn(table, self.players), table, "Ready")
        elif "Join" in labels(table):
            user, label = (ann, "Start") if "Bob" in table.text else (bob, "Join")
            action = await press(self.world, user, table, label)
        else:
            assert moves_on(table), f"nothing to press among {labels(table)} on {table.text!r}"
            user, move = whose_turn(table, self.players), sensible_move(table)
            assert user, f"it is nobody's turn on {table.text!r}"
            action = await self.world.click(user, table, custom_id=move.custom_id)
        if action.original.ephemeral and "busy, try again" in action.original.text:
            self.told_busy += 1
        self.only_acknowledged += action.latency > DEFER_AFTER
        return action


@asynccontextmanager
async def scratch_world(**options):
    """The database goes in the usual temporary folder: on a real disk, its commits are durable."""
    with TemporaryDirectory() as folder:
        async with World(keep=2_000, **options) as world:
            yield world, Path(folder)


def rooms(world, how_many, a_server=TABLES_A_SERVER):
    servers = [world.guild() for _ in range(-(-how_many // a_server))]
    return [world.channel(guild=servers[n // a_server]) for n in range(how_many)]


async def open_duels(world, channels, games=GAMES, *, start=True, **options):
    duels = [Duel(world, *pair, **options) for pair in zip(channels, itertools.cycle(games))]
    for n in range(0, len(duels), 20):
        await asyncio.gather(*(duel.open(start) for duel in duels[n : n + 20]))
    return duels


async def press_steadily(tables, rate, presses):
    """Press each in turn, on time whether or not earlier presses have been answered.

    Returns the seconds that each took, which are infinite for one that got no answer.
    """
    latencies, began = [], time.perf_counter()

    async def timed(table):
        try:
            latencies.append((await table.press()).latency)
        except NoAck:
            latencies.append(float("inf"))
        table.pressing = False

    async with asyncio.TaskGroup() as group:
        turns = itertools.cycle(tables)
        for n in range(presses):
            await asyncio.sleep(began + n / rate - time.perf_counter())
            while (table := next(turns)).pressing:
                await asyncio.sleep(0.001)
            table.pressing = True
            group.create_task(timed(table))
    return latencies


def spread(latencies):
    cuts = quantiles(latencies, n=100, method="inclusive")
    return (
        f"median {cuts[49] * 1000:.0f} ms, 99% within {cuts[98] * 1000:.0f} ms, "
        f"slowest {max(latencies) * 1000:.0f} ms"
    )
