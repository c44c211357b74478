"""What a move costs in trips and commits, and that moves which share them still fail alone."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import pytest

from bot.kinds import new_context
from bot.table.landlord import Landlord
from bot.visitor import Place, Visitor
from rules.refusal import Stale
from rules.table import actions
from rules.table.play import presses
from storage.database import Unavailable, Violation
from storage.table import tables
from tests.proxy import proxied
from tests.storage.database.support import opened

CROWD = [Visitor(100 + n, f"Player {n}", Place(1, 2), 500 + n) for n in range(6)]


async def start_a_night(database):
    """The landlord, and for each player a function that makes their first move."""
    landlord, (host, *guests) = new_context(database).contests.of(Landlord), CROWD
    number = (await landlord.open(host, "shut-the-box", {"ante": 0}, night=True)).number
    for guest in guests:
        await landlord.press(guest, number, lambda me: actions.Join(me, 1, 0))
    table = (await landlord.press(host, number, lambda me: actions.Start(me, 2))).table

    def first_move(me):
        seat = table.seat_of(me)
        return actions.Play(me, seat, table.seats[seat].presses, presses(table, seat)[0])

    return landlord, [partial(landlord.press, visitor, number, first_move) for visitor in CROWD]


async def movers(database):
    async with database.read() as tx:
        log = await tables.ROWS.log(tx, 1, 1)
    return [entry.action.player for entry in log if isinstance(entry.action, actions.Play)]


async def at_once(moves):
    return await asyncio.gather(*(move() for move in moves), return_exceptions=True)


def before_each_commit(monkeypatch, database, act):
    write = database.write

    @asynccontextmanager
    async def watched(server):
        async with write(server) as tx:
            yield tx
            await act()

    monkeypatch.setattr(database, "write", watched)


@pytest.mark.parametrize(("way", "trips"), [("postgres", 3), ("pgbouncer", 3)])
async def test_round_trips_for_one_move_and_for_a_queue(way_url, trips):
    async with proxied(way_url) as proxy, opened(proxy.url) as database:
        _, (first, *others) = await start_a_night(database)
        proxy.trips = 0
        await first()
        assert proxy.trips <= trips
        await at_once(others)
        assert proxy.trips <= 2 * trips
        assert await movers(database) == [1, 2, 3, 4, 5, 6]


@pytest.fixture
def way_url(request, way):
    return request.getfixturevalue(f"{way}_url")


async def test_a_queue_shares_a_commit_and_is_answered_after_it(database, monkeypatch):
    landlord, moves = await start_a_night(database)
    answered_early = []

    async def look():
        await asyncio.sleep(0.01)
        answered_early.append(any(task.done() for task in tasks))

    before_each_commit(monkeypatch, database, look)
    tasks = [asyncio.create_task(move()) for move in [*moves[:3], moves[1], *moves[3:]]]
    outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    assert answered_early == [False]
    assert isinstance(outcomes.pop(3), Stale)
    assert await movers(database) == [1, 2, 3, 4, 5, 6]
    assert [after.version - outcomes[0].version for after in outcomes] == list(range(6))
    assert outcomes[-1].table == (await landlord.look(1, 1)).table


async def test_a_move_that_breaks_takes_nobody_with_it(database):
    landlord, moves = await start_a_night(database)

    async def break_the_third(tx, before, action, after, now):
        if action.player == 3:
            raise ZeroDivisionError

    landlord.after_each_action.append(break_the_third)
    outcomes = await at_once(moves)
    assert [n for n, outcome in enumerate(outcomes, 1) if isinstance(outcome, Exception)] == [3]
    assert sorted(await movers(database)) == [1, 2, 4, 5, 6]


async def test_all_are_told_when_the_commit_fails(database, monkeypatch):
    _, moves = await start_a_night(database)

    async def fail():
        raise Unavailable("the disk is full")

    before_each_commit(monkeypatch, database, fail)
    assert {type(outcome) for outcome in await at_once(moves)} == {Unavailable}
    assert await movers(database) == []


async def test_the_others_go_on_if_the_first_is_cancelled(database, monkeypatch):
    _, moves = await start_a_night(database)

    async def cancel_the_first():
        tasks[0].cancel()
        await asyncio.sleep(0)

    before_each_commit(monkeypatch, database, cancel_the_first)
    tasks = [asyncio.create_task(move()) for move in moves]
    await asyncio.gather(*tasks[1:])
    assert sorted(await movers(database)) == [2, 3, 4, 5, 6]


async def test_a_table_that_has_moved_on_is_not_written_over(database):
    landlord, moves = await start_a_night(database)
    old = await landlord.look(1, 1)
    newest = await moves[0]()
    with pytest.raises(Violation):
        async with database.write(1) as tx:
            await landlord.carry_out(tx, old, actions.GiveTime(5))
    assert (await landlord.look(1, 1)).table == newest.table
