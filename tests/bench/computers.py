"""The wait for a computer's move at 100 tables, and the memory of all processes.

Each of 100 people plays the expert, with Discord's rate limits on. Memory is the sum of the
resident sets. It is a first start, which spends about 15 MiB on loading every language.
"""

import asyncio
import itertools
import time

from tests.acting import is_over, moves_on, press, sensible_move, table_in, whose_turn
from tests.bench import asked
from tests.bench.crowd import GAMES, RUN, rooms, scratch_world, spread
from tests.bench.reviews import seconds_for

TABLES, SECONDS, THINKING = 100, 120, 1.0


async def against_the_expert(world, channel, user, game):
    options = {"rounds": 5} if game == "shut-the-box" else {}
    await world.slash(user, channel, f"play {game}", **options)
    await world.until(channel.history)
    table = table_in(channel)
    await press(world, user, table, "Add computer")
    await press(world, user, (await press(world, user, table, "Options")).message, "Expert")
    return table


async def play(world, channel, user, until, waits):
    """A wait runs from one edit of the message to the next, so it includes the computer's pause."""
    await press(world, user, table_in(channel), "Start")
    while time.perf_counter() < until and not is_over(table := table_in(channel)):
        began, edits, mine = time.perf_counter(), table.edits, whose_turn(table, [user])
        if mine and moves_on(table):
            await asyncio.sleep(THINKING)
            await world.click(user, table, custom_id=sensible_move(table).custom_id)
        while table.edits == edits and not table.deleted:
            assert time.perf_counter() < began + 30, f"stuck at {table.text}"
            await asyncio.sleep(0.05)
        if not mine:
            waits.append(time.perf_counter() - began)


async def ask_for_a_hint(world, channel, user, game):
    """Which has the second worker load what this game needs."""
    await world.slash(user, channel, f"play {game}", hints="on")
    table = table_in(channel)
    if game != "shut-the-box":
        await press(world, user, table, "Add computer")
    await press(world, user, table, "Start")
    while not is_over(table) and not any(button.label == "Hint" for button in table.buttons):
        if whose_turn(table, [user]):
            await world.click(user, table, custom_id=sensible_move(table).custom_id)
        await asyncio.sleep(0.1)
    await seconds_for(world, user, table, "Hint", "Best")


def memory(bot):
    sizes = [bot.rss_mib(), *bot.childrens_rss_mib()]
    return " + ".join(f"{size:.0f}" for size in sizes) + f" = {sum(sizes):.0f} MiB"


async def run():
    async with scratch_world(rate_limits=True) as (world, folder):
        channels, lessons, waits = rooms(world, TABLES), rooms(world, len(GAMES)), []
        bot = await world.start_bot(RUN, cwd=folder)
        seats = [(channel, world.user("Ann")) for channel in channels]
        lobbies = (against_the_expert(world, *s, g) for s, g in zip(seats, itertools.cycle(GAMES)))
        while batch := list(itertools.islice(lobbies, 10)):
            await asyncio.gather(*batch)
        until = time.perf_counter() + SECONDS * asked.length
        async with asyncio.TaskGroup() as group:
            for seat in seats:
                group.create_task(play(world, *seat, until, waits))
                await asyncio.sleep(0.03)
        print(f"{len(waits):,} waits for a computer: {spread(waits)}")
        print(f"told to slow down: {world.rate_limited}")
        print(f"with computers playing: {memory(bot)}", flush=True)
        for channel, game in zip(lessons, GAMES, strict=True):
            await ask_for_a_hint(world, channel, world.user("Lea"), game)
        print(f"and after a hint in each game: {memory(bot)}")


def main():
    asyncio.run(run())
