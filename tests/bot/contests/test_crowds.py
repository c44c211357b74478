"""A crowd's stakes cost few trips to the database, and a crowd fills only its own queue."""

import asyncio
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from bot import audit, limits
from bot.admin.moderator_actions import Member
from bot.cups import requests as cups
from bot.pools.requests import PoolRequests
from rules import pools, table
from tests.bot.moderating import Bar
from tests.proxy import proxied
from tests.storage.database.support import opened

CROWD = [Member(10**17 + 10 + n, f"Regular {n}") for n in range(10)]


async def pool(bar):
    requests = PoolRequests(bar.context)
    terms = pools.draw_up(pools.Kind.PICK, now=bar.now, question="Who?", outcomes=["Us", "Them"])
    number = (await requests.open(bar.visit(), terms, moderator=False)).number
    return lambda visitor: requests.press(visitor, number, lambda me: pools.actions.Enter(me, 1, 5))


async def bets(bar):
    number = (await bar.landlord.open(bar.visit(), "shut-the-box", {})).number
    return lambda who: bar.landlord.press(who, number, lambda me: table.actions.PlaceBet(me, 1, 5))


async def night(bar):
    number = (await bar.landlord.open(bar.visit(), "shut-the-box", {"ante": 5}, night=True)).number
    return lambda who: bar.landlord.press(who, number, lambda me: table.actions.Join(me, 1, 5))


async def cup(bar):
    number = (await cups.open_here(bar.context, bar.visit(), "shut-the-box", {"ante": 5})).number
    return lambda visitor: cups.join(bar.context, visitor, number)


@pytest.mark.parametrize(("contest", "shared"), [(pool, 5), (bets, 5), (night, 6), (cup, 6)])
async def test_round_trips_for_a_crowd_of_newcomers_and_regulars(postgres_url, contest, shared):
    async def reachable(place):
        return True

    async with proxied(postgres_url) as proxy, opened(proxy.url) as database:
        bar = Bar(database)
        bar.context.can_reach = reachable
        stake = await contest(bar)
        for regular in map(bar.visit, CROWD[::2]):
            async with database.write(regular.server) as tx:
                await bar.context.enrol(tx, regular)
        proxy.trips = 0
        await asyncio.gather(*(stake(bar.visit(member)) for member in CROWD))
        assert proxy.trips <= shared + len(CROWD)
        assert [await bar.wallet(member) for member in CROWD] == [495] * len(CROWD)
        assert await audit.problems(database) == []


@pytest.fixture
def now(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    return now


def test_a_flood_turns_away_only_its_own_server(now):
    queue = limits.Queue()
    with ExitStack() as waiting:
        for _ in range(limits.MOST_WAITING):
            waiting.enter_context(queue.place(1))
        with pytest.raises(limits.Busy):
            queue.check_room(1)
        for _ in range(10):
            waiting.enter_context(queue.place(2))
    queue.check_room(1)


def test_a_long_queue_of_many_servers_is_full_for_all(now):
    queue = limits.Queue()
    with ExitStack() as waiting:
        for server in range(limits.LONG_QUEUE + 1):
            waiting.enter_context(queue.place(server))
        queue.check_room(-1)
        now[0] = limits.LONG_WAIT + 0.1
        with pytest.raises(limits.Busy):
            queue.check_room(-1)


def test_a_long_wait_fills_a_short_queue_in_its_own_server_only(now):
    queue = limits.Queue()
    with queue.place(1):
        now[0] = 1.9
        with queue.place(1):
            now[0] = 2.1
            with pytest.raises(limits.Busy):
                queue.check_room(1)
            queue.check_room(2)
    queue.check_room(1)


def test_a_servers_own_crowd_is_turned_away_sooner(now):
    queue = limits.Queue()
    with ExitStack() as waiting:
        for _ in range(limits.LONG_QUEUE):
            waiting.enter_context(queue.place(1))
        now[0] = 0.6
        with pytest.raises(limits.Busy):
            queue.check_room(1)
        queue.check_room(2)


async def test_long_work_rests_only_while_somebody_is_kept_waiting(monkeypatch):
    queue, now, rest = limits.Queue(), [0.0], AsyncMock()
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: now[0]))
    monkeypatch.setattr(limits, "asyncio", SimpleNamespace(sleep=rest))
    with queue.place(1):
        await queue.make_way()
        now[0] = 0.1
        await queue.make_way()
    await queue.make_way()
    assert rest.await_count == 1
