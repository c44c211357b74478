"""A thousand people enter one pool within 20 seconds, and it is then settled.

With PUBDICE_TEST_POSTGRES set, it runs again on a scratch database of that server.
"""

import asyncio
import itertools
import os
import time
import uuid
from urllib.parse import urlsplit

from tests import acting
from tests.bench.crowd import scratch_world, spread
from tests.end_to_end.commands import assert_passes_check, start_bot
from tests.postgres import run_sql
from tests.wire import NoAck

PEOPLE, SECONDS = 1_000, 20
OUTCOMES = ("Home", "Draw", "Away")


async def run(url):
    async with scratch_world() as (world, folder):
        channel, host = world.channel(), world.user("Hal")
        crowd = [world.user(f"Regular {n}") for n in range(PEOPLE)]
        bot = await start_bot(world, folder, url)
        asked = {"question": "Saturday's match?", "outcomes": ", ".join(OUTCOMES)}
        pool = (await world.slash(host, channel, "pool open", **asked)).message
        edits, latencies, entered = [], [], []

        async def enter(n):
            await asyncio.sleep(began + n * SECONDS / PEOPLE - time.perf_counter())
            choice = {"outcome": OUTCOMES[n % 3], "amount": 1 + n % 97}
            try:
                action = await world.slash(crowd[n], channel, "pool enter", **choice)
            except NoAck:
                latencies.append(float("inf"))
            else:
                latencies.append(action.latency)
                entered.append(action)

        async def watch():
            while True:
                await world.until(lambda: pool.edits > len(edits), 600)
                edits.append(time.perf_counter())

        began, watching = time.perf_counter(), asyncio.create_task(watch())
        await asyncio.gather(*map(enter, range(PEOPLE)))
        await asyncio.sleep(5)
        watching.cancel()
        taken = sum("would win" in action.message.text for action in entered)
        gaps = [later - earlier for earlier, later in itertools.pairwise(edits)]
        print(f"{taken:,} of {PEOPLE:,} entries taken: {spread(latencies)}")
        print(f"{len(edits)} edits of the message, at least {min(gaps):.2f} s apart")
        await world.slash(host, channel, "pool close")
        await world.slash(host, channel, "pool settle", outcome="Home")
        await world.until(lambda: "Agree" in acting.labels(pool), 60)
        for loser in (user for n, user in enumerate(crowd) if n % 3):
            settling = await acting.press(world, loser, pool, "Agree")
        print(f"settled in {settling.latency * 1000:.0f} ms: {settling.message.text}")
        await bot.stop()
        await assert_passes_check(world, folder, url)


async def run_on_postgres(run, server):
    name = f"pubdice_bench_{uuid.uuid4().hex}"
    run_sql(server, f"CREATE DATABASE {name}")
    try:
        await run(urlsplit(server)._replace(path=f"/{name}").geturl())
    finally:
        run_sql(server, f"DROP DATABASE {name} WITH (FORCE)")


def on_each_engine(run, sqlite):
    print("SQLite")
    asyncio.run(run(sqlite))
    if server := os.environ.get("PUBDICE_TEST_POSTGRES"):
        print("PostgreSQL")
        asyncio.run(run_on_postgres(run, server))


def main():
    on_each_engine(run, "pubdice.db")
