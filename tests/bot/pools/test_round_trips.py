"""What entering and settling a pool cost in round trips to PostgreSQL."""

from types import SimpleNamespace

import pytest

from bot import audit
from bot.kinds import new_context
from bot.pools.kind import Pools
from bot.pools.requests import PoolRequests
from bot.visitor import Place, Visitor
from rules.pools import Kind, Phase, actions, draw_up
from tests.proxy import proxied
from tests.pub import NOON
from tests.storage.database.support import opened


def visitor(n):
    return Visitor(100 + n, f"Player {n}", Place(1, 2), 500 + n)


@pytest.fixture
async def pub(postgres_url):
    async def reachable(place):
        return True

    async def open_pool():
        terms = draw_up(Kind.PICK, now=NOON, question="Rain?", outcomes=["Yes", "No"])
        return (await requests.open(visitor(0), terms, moderator=False)).number

    async def trips(n, pool, action, *rest):
        proxy.trips = 0
        await requests.press(visitor(n), pool, lambda me: action(me, *rest))
        return proxy.trips

    async with proxied(postgres_url) as proxy, opened(proxy.url) as database:
        context = new_context(database, lambda: NOON)
        context.can_reach, requests = reachable, PoolRequests(context)
        yield SimpleNamespace(
            open_pool=open_pool, trips=trips, look=context.contests.of(Pools).look
        )
        assert await audit.problems(database) == []


async def fill(pub, pool, people):
    for n in range(1, people + 1):
        await pub.trips(n, pool, actions.Enter, 1 + n % 2, n, n)


async def test_an_entry_in_a_crowded_pool(pub):
    pool, other = await pub.open_pool(), await pub.open_pool()
    await fill(pub, pool, 50)
    await pub.trips(99, other, actions.Enter, 1, 5, 0)
    newcomer, regular, adding = [
        await pub.trips(n, pool, actions.Enter, 1, 5, 0) for n in (98, 99, 99)
    ]
    assert newcomer <= 7
    assert regular <= 6
    assert adding <= 5


async def test_settling_takes_no_more_for_twice_the_crowd(pub):
    counts = []
    for people in (200, 400):
        pool = await pub.open_pool()
        for n in range(1, people + 1):
            await pub.trips(n, pool, actions.Enter, 1 + n % 2, 5, n)
        await pub.trips(0, pool, actions.Close, 0, False)
        await pub.trips(0, pool, actions.Settle, 1, False)
        *others, last = range(1, people + 1, 2)
        for n in others:
            await pub.trips(n, pool, actions.Agree, 1)
        counts.append(await pub.trips(last, pool, actions.Agree, 1))
        assert (await pub.look(1, pool)).pool.phase is Phase.SETTLED
    assert max(counts) <= 24
