"""The SQL of imports, resets and the shop, on each engine."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot import audit
from bot.contests import registry
from bot.shop import sales
from bot.wallets import fresh_starts
from bot.wallets.balances_csv import Balances
from rules.refusal import Refusal
from storage import bulk, shop
from storage.admin import actions
from storage.wallets import set_balances
from tests.bot.moderating import ANN, BOB, SERVER, Bar
from tests.bot.till import Till


async def once_of_two(first, second):
    results = await asyncio.gather(first, second, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1, results


async def test_of_two_at_once_only_one_imports_buys_or_resets(database):
    bar = Bar(database)
    context, ware = bar.context, shop.Ware(2**62, 300, 1)
    balances = Balances({ANN.user_id: 900, BOB.user_id: 0}, {})
    await once_of_two(*(fresh_starts.import_balances(context, bar.visit(), balances) for _ in "12"))
    await sales.add(context, bar.visit(), ware, lambda _: False)
    await once_of_two(*(sales.buy(context, bar.visit(ANN), ware, 0) for _ in "12"))
    assert await bar.wallet(ANN) == 600
    bar.now += sales.DAY
    for _ in "12":
        await sales.expire(context, SERVER, 1)
    assert await bar.wallet(ANN) == 900  # it was never given
    await once_of_two(*(fresh_starts.reset(context, bar.visit(), 1, 500) for _ in "12"))
    assert [await bar.wallet(ANN), await bar.wallet(BOB)] == [500, 500]
    async with database.read() as tx:
        (reset,) = await actions.up_to(tx, SERVER, await actions.latest_number(tx, SERVER), 1)
        (file,) = await fresh_starts.earlier_balances(tx, SERVER, reset)
        assert f"'{ANN.user_id},900\n'{BOB.user_id},0\n" in file.decode()
        assert await actions.is_recorded(tx, SERVER, f"import:{balances.fingerprint}")  # as in 1.1
    assert await audit.problems(database) == []


class Killed(Exception):
    pass


def before_each_write(monkeypatch, database, hook):
    """The hook's own writes do not count."""
    write = database.write

    @asynccontextmanager
    async def hooked(server):
        with monkeypatch.context() as meanwhile:
            meanwhile.setattr(database, "write", write)
            await hook()
        async with write(server) as tx:
            yield tx

    monkeypatch.setattr(database, "write", hooked)


@pytest.fixture
async def crowded(database, monkeypatch):
    """Users 1 to 5 have 501 to 505 tokens, and two have a stake: each is too much for a batch."""
    monkeypatch.setattr(set_balances, "WALLETS_A_BATCH", 2)
    monkeypatch.setattr(registry, "REFUNDS_A_BATCH", 1)
    till = Till(database)
    for user in range(1, 6):
        await till.grant(user, user)
    for user in (1, 2):
        await till.lobby(user, ante=10, channel=user)
    return till


async def undo_file(till, done):
    async with till.database.read() as tx:
        (file,) = await fresh_starts.earlier_balances(tx, till.server, done.action)
    return file.decode().split()[1:]


async def test_a_large_reset_is_many_short_writes_and_the_books_balance_between(
    crowded, monkeypatch
):
    till, transfers = crowded, []

    async def look():
        assert await audit.problems(till.database) == []
        assert not await till.rows("actions")
        transfers.append(len(await till.rows("transfers")))

    with monkeypatch.context() as patch:
        before_each_write(patch, till.database, look)
        done = await fresh_starts.reset(till.context, till.visit(1), 1, 500)
    assert [count - transfers[0] for count in transfers] == [0, 1, 2, 4, 6]
    assert [await till.balance(user) for user in range(1, 6)] == [500] * 5
    assert (done.action.details["wallets"], done.action.details["issued"]) == (5, -15)
    assert await undo_file(till, done) == [f"'{user},{500 + user}" for user in range(1, 6)]
    assert await audit.problems(till.database) == []


async def test_a_reset_that_was_cut_short_finishes_once_whatever_came_between(crowded, monkeypatch):
    till, writes = crowded, iter(range(4))

    async def die():
        if next(writes, None) is None:
            raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        before_each_write(patch, till.database, die)
        await fresh_starts.reset(till.context, till.visit(1), 1, 500)
    with pytest.raises(Refusal, match="already been reset"):
        await fresh_starts.reset(till.context, till.visit(1), 1, 500)
    async with till.database.read() as tx:
        act = await set_balances.under_way(tx, till.server)

    async def stake_and_win():
        if next(writes) == 2:  # once the first four wallets have been passed
            await till.grant(1, 40)
            await till.lobby(2, ante=10)

    with monkeypatch.context() as patch:
        writes = iter(range(9))
        before_each_write(patch, till.database, stake_and_win)
        done = await fresh_starts.finish_reset(till.context, till.server, act)
    again = await fresh_starts.finish_reset(till.context, till.server, act)
    assert again.action.details["after"] == list(done.action.details["after"])
    assert [await till.balance(user) for user in range(1, 6)] == [500] * 5
    assert await undo_file(till, done) == ["'1,541", "'2,502", "'3,503", "'4,504", "'5,505"]
    assert len(await till.rows("actions")) == 1
    assert await audit.problems(till.database) == []


async def test_an_import_may_take_several_statements(database, monkeypatch):
    monkeypatch.setattr(bulk, "_PAIRS_A_STATEMENT", 2)
    till, amounts = Till(database), {2**62: 7, 1: 0, 2: 500, 3: 10**9, 4: 0}
    for user in (1, 2):
        await till.balance(user)
    done = await fresh_starts.import_balances(till.context, till.visit(1), Balances(amounts, {}))
    assert {user: await till.balance(user) for user in amounts} == amounts
    assert await undo_file(till, done) == [f"'{user},500" for user in (1, 2**62, 3, 4)]
    assert await audit.problems(database) == []
