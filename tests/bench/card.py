"""A card of 20 fixtures with 5,000 entries is closed, posted, paid and counted on the boards.

Each step is timed from its request to its durable commit, in one process and without Discord.
The second card has the same entrants, who all tie, so that it pays 5,000 winners. The first has
one entry fewer, so the second also takes its place on the Tipsters board. While a card is counted,
another writer keeps asking for the server's turn.

With PUBDICE_TEST_POSTGRES set, it runs again on a scratch database of that server.
"""

import asyncio
import time
from contextlib import asynccontextmanager
from random import Random
from tempfile import TemporaryDirectory

from bot import audit
from bot.admin.moderator_actions import Member
from bot.pools.kind import Pools
from bot.pools.requests import PoolRequests
from rules.pools import Kind, Phase, actions, card, draw_up, settling
from storage.database.engines import open_database
from storage.due import outbox
from storage.pools.counting import CountPool
from tests.bench.pool import on_each_engine
from tests.bot.moderating import MO, SERVER, Bar

PEOPLE, FIXTURES, AT_ONCE = 5_000, 20, 50
CROWD = [Member(10**17 + 10 + n, f"Regular {n}") for n in range(PEOPLE)]
RESULTS = "1X21" * (FIXTURES // 4)


@asynccontextmanager
async def timed(what):
    began, used = time.perf_counter(), time.process_time()
    yield
    took, used = time.perf_counter() - began, time.process_time() - used
    print(f"  {what}: {took:.3f} s ({used:.3f} s of CPU)", flush=True)


async def play(bar, slips):
    requests, pools = PoolRequests(bar.context), bar.context.contests.of(Pools)
    fixtures = [f"Town {n} v City {n}" for n in range(FIXTURES)]
    terms = draw_up(Kind.CARD, now=bar.now, outcomes=fixtures, entry=10)
    number = (await requests.open(bar.visit(), terms, moderator=False)).number

    def press(member, action, **details):
        return requests.press(bar.visit(member), number, lambda me: action(me, **details))

    *early, (last, last_picks) = zip(CROWD, slips, strict=False)
    for start in range(0, len(early), AT_ONCE):
        some = early[start : start + AT_ONCE]
        await asyncio.gather(*(press(who, actions.Enter, picks=picks) for who, picks in some))
    async with timed("the last entry"):
        await press(last, actions.Enter, picks=last_picks)
    async with timed("closing"):
        await press(MO, actions.Close, entropy=0)
    async with timed("posting the result"):
        posted = await press(MO, actions.FillIn, results=RESULTS)
    # The host is player 1, and the crowd follows in order.
    first_loser = CROWD[min(settling.awaited(posted.stored.pool)) - 2]
    async with timed("one Agree"):
        agreed = await press(first_loser, actions.Agree, posting=1)
    bar.now = agreed.stored.pool.hearing.pays_at
    async with timed("PAYING"):
        paid = await pools.act(SERVER, number, actions.TimeUp())
    assert paid.pool.phase is Phase.SETTLED
    async with timed("counting on the boards"):
        waits = await count(bar, pools)
    print(f"  {len(paid.pool.paid):,} won; another writer waited at most {max(waits):.3f} s")


async def count(bar, pools):
    """As the outbox would. Returns how long each turn of another writer took to come."""
    (number,) = await bar.read(outbox.untried, CountPool)
    waiting, waits = await bar.read(outbox.load, number), []
    counting = asyncio.create_task(pools.count(waiting.read_as(CountPool), waiting))
    while not counting.done():
        asked = time.perf_counter()
        async with bar.database.write(SERVER) as tx:
            await tx.value("SELECT 1")
        waits.append(time.perf_counter() - asked)
    await counting
    async with bar.database.write(SERVER) as tx:
        await outbox.remove(tx, waiting)
    return waits


async def run(url):
    async def reachable(place):
        return True

    rng, bar = Random(1), Bar(await open_database(url))
    bar.context.can_reach = reachable
    print("Random picks")
    await play(bar, ["".join(rng.choices(card.PICKS, k=FIXTURES)) for _ in CROWD[1:]])
    print("Everybody ties")
    await play(bar, ["1" * FIXTURES for _ in CROWD])
    async with timed("the audit of both"):
        assert await audit.problems(bar.database) == []
    await bar.database.close()


def main():
    with TemporaryDirectory() as folder:
        on_each_engine(run, f"{folder}/pubdice.db")
