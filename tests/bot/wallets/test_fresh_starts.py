"""The SQL of imports, resets and the shop, on each engine."""

import asyncio

from bot import audit
from bot.shop import sales
from bot.wallets import fresh_starts
from bot.wallets.balances_csv import Balances
from rules.refusal import Refusal
from storage import shop
from storage.admin import actions
from tests.bot.moderating import ANN, BOB, SERVER, Bar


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
