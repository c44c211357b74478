"""Crowds at 20 stakes a second, with PostgreSQL 20 ms away, directly and through PgBouncer.

The pool's crowd are newcomers, who each press a button and fill in its form. Half of each other
crowd have been before. A night, a cup and a table's bets get as many as they can hold. Last comes
a flood at one pool, while a table in another server is played. A stake counts as taken if the
ledger has it, and its time runs to the answer that the player reads.
"""

import asyncio
import itertools
import time
from collections import Counter

import psycopg

from tests.acting import press, table_in
from tests.bench.crowd import RUN, open_duels, scratch_world, spread
from tests.end_to_end.commands import assert_passes_check
from tests.postgres import PrivatePgBouncer, PrivatePostgres, through
from tests.proxy import proxied

DELAY, RATE, FLOOD_RATE = 0.02, 20, 200
REFUSALS = ("busy", "out of reach", "went wrong", "too long")


class Scene:
    def __init__(self, world, proxy, url):
        self.world, self.proxy, self.url = world, proxy, url
        self.guild, self.host, self.regulars = world.guild(), world.user("Hal"), []

    async def open(self, command, **options):
        channel = self.world.channel(guild=self.guild)
        return channel, (await self.world.slash(self.host, channel, command, **options)).message

    def people(self, how_many):
        regulars = self.regulars[: how_many // 2]
        newcomers = [self.world.user(f"Guest {n}") for n in range(how_many - len(regulars))]
        self.regulars += newcomers
        return [
            user for pair in itertools.zip_longest(newcomers, regulars) for user in pair if user
        ]

    def stakes(self):
        with psycopg.connect(self.url) as connection:
            sql = (
                "SELECT COUNT(*) FROM transfers WHERE server_id = %s AND reason IN ('ante', 'bet')"
            )
            return connection.execute(sql, [self.guild.id]).fetchone()[0]

    async def rush(self, name, how_many, stake, rate=RATE):
        served, refused, told = [], [], Counter()

        async def come(n, user):
            await asyncio.sleep(began + n / rate - time.perf_counter())
            action = await stake(user)
            if action.source is None or action.kind.name == "MODAL_SUBMIT":
                await self.world.until(lambda: _answer(action), 30)
            took = time.perf_counter() - action.sent_at
            words = [words for words in REFUSALS if words in _answer(action)]
            told.update(words)
            (refused if words else served).append(took)

        before, began = self.stakes(), time.perf_counter()
        self.proxy.delay, self.proxy.trips = DELAY, 0
        await asyncio.gather(*itertools.starmap(come, enumerate(self.people(how_many))))
        trips = self.proxy.trips / how_many
        await asyncio.sleep(3)  # for any that were acknowledged, and still wait
        self.proxy.delay = 0
        taken = self.stakes() - before
        print(f"  {name}: {taken} of {how_many} taken, {spread(served)}; {trips:.1f} trips each")
        if refused:
            print(f"    told {dict(told)}, the slowest in {max(refused) * 1000:.0f} ms")


def _answer(action):
    shown = [action.original, *action.followups]
    return " ".join(each.text for each in shown if each and each.ephemeral)


async def at_a_pool(scene):
    world = scene.world
    _, pool = await scene.open("pool open", question="Who wins?", outcomes="Home, Away")

    async def enter(user):
        asked = await world.click(user, pool, custom_id=pool.buttons[0].custom_id)
        return await world.submit(asked, {"amount": "5"}) if asked.modal else asked

    await scene.rush("a pool", 200, enter)


async def at_a_card(scene):
    fixtures = "; ".join(f"Town {n} v City {n}" for n in range(4))
    channel, _ = await scene.open(
        "pool open", question="Saturday", kind="card", outcomes=fixtures, entry=5
    )
    await scene.rush(
        "a card",
        200,
        lambda user: scene.world.slash(user, channel, "pool enter", outcome="1 X 2 1"),
    )


async def at_side_bets(scene):
    channel, table = await scene.open("play shut-the-box")
    await press(scene.world, scene.world.user("Ann"), table, "Join")
    await scene.rush(
        "side bets",
        100,
        lambda user: scene.world.slash(user, channel, "bet", player=scene.host, amount=5),
    )


async def at_a_night(scene):
    channel, _ = await scene.open("night start", ante=5)
    await scene.rush(
        "a night", 49, lambda user: press(scene.world, user, table_in(channel), "Join")
    )


async def at_a_cup(scene):
    _, cup = await scene.open("cup open shut-the-box", ante=5)
    await scene.rush("a cup", 63, lambda user: press(scene.world, user, cup, "Join"))


async def in_a_flood(scene, elsewhere):
    world, (duel,) = scene.world, await open_duels(scene.world, [elsewhere])
    channel, _ = await scene.open("pool open", question="And now?", outcomes="Home, Away")
    flood = asyncio.create_task(
        scene.rush(
            f"{FLOOD_RATE} a second",
            1_000,
            lambda user: world.slash(user, channel, "pool enter", outcome="Home", amount=5),
            FLOOD_RATE,
        )
    )
    presses = []
    while not flood.done():
        presses.append(await duel.press())
        await asyncio.sleep(0.1)
    await flood
    busy = sum("busy" in _answer(action) for action in presses)
    print(f"    another server: {spread([each.latency for each in presses])}; told busy: {busy}")


async def run(url):
    async with proxied(url) as proxy, scratch_world() as (world, folder):
        scene, elsewhere = Scene(world, proxy, url), world.channel(guild=world.guild())
        bot = await world.start_bot(RUN, {"DATABASE_URL": proxy.url}, cwd=folder)
        for crowd in (at_a_pool, at_a_card, at_side_bets, at_a_night, at_a_cup):
            await crowd(scene)
        await in_a_flood(scene, elsewhere)
        await bot.stop()
        await assert_passes_check(world, folder, url)


def main():
    print("Directly")
    with PrivatePostgres(durable=True) as server:
        asyncio.run(run(server.url))
    print("Through PgBouncer")
    with PrivatePostgres(durable=True) as server, PrivatePgBouncer(server.url) as pooler:
        asyncio.run(run(through(pooler.port, server.url)))
