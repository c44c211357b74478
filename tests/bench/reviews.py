"""A hint, while the fifty players of a pub night in another server all press Review."""

import asyncio
import time

from tests.acting import is_over, labels, press, sensible_move, table_in
from tests.bench.crowd import RUN, rooms, scratch_world, spread
from tests.end_to_end.pub_night import gather_a_crowd, play_round, until_round

PATIENCE = 300
AT_ONCE = 10


async def until_a_hint_is_offered(world, channel, player):
    await world.slash(player, channel, "play shut-the-box", hints="on", rounds=3)
    table = table_in(channel)
    await press(world, player, table, "Start")
    while "Hint" not in labels(table):
        await world.click(player, table, custom_id=sensible_move(table).custom_id)
    return table


async def seconds_for(world, user, table, label, words):
    """Until the answer itself, which comes after the acknowledgement if it is slow."""
    began = time.perf_counter()
    action = await press(world, user, table, label)

    def answered():
        return any(words in shown.text for shown in (action.message, *action.followups) if shown)

    await world.until(answered, timeout=PATIENCE)
    return time.perf_counter() - began


async def run():
    async with scratch_world() as (world, folder):
        night, quiet = rooms(world, 2, a_server=1)
        await world.start_bot(RUN, cwd=folder)
        crowd = await gather_a_crowd(world, night, rounds=3, ante=10, prizes="50/30/20")
        for number in (1, 2, 3):
            await until_round(world, night, number)
            for first in range(0, len(crowd), AT_ONCE):
                some = crowd[first : first + AT_ONCE]
                await asyncio.gather(*(play_round(world, night, user) for user in some))
        await world.until(lambda: is_over(table_in(night)))

        learner = world.user("Lea")
        lesson = await until_a_hint_is_offered(world, quiet, learner)
        await seconds_for(world, learner, lesson, "Hint", "Best")  # starts the worker
        alone = await seconds_for(world, learner, lesson, "Hint", "Best")
        reviews = asyncio.gather(
            *(seconds_for(world, user, table_in(night), "Review", "Review of") for user in crowd)
        )
        hints = []
        while len(hints) < 2 or not reviews.done():
            hints.append(await seconds_for(world, learner, lesson, "Hint", "Best"))
            await asyncio.sleep(0.2)
        print(f"a hint alone: {alone * 1000:.0f} ms")
        print(f"{len(hints)} hints meanwhile: {spread(hints)}")
        print(f"{len(crowd)} reviews: {spread(await reviews)}")


def main():
    asyncio.run(run())
