"""A damaged pool is refunded by the ledger alone."""

import pytest

from tests.cogs.cups.knockout import Knockout
from tests.cogs.pools.punting import enter, opened
from tests.cogs.pools.test_in_the_pub import erase


@pytest.mark.rough
async def test_an_erased_entry_that_has_gone_to_the_house_is_not_paid_again(pub, mod):
    knockout = await Knockout(pub).open(3)
    gone, also_gone, stayer = map(pub.world.user, ("Eve", "Fay", "Gus"))
    await opened(pub, pub.dee, on="cup")
    for user, backs, amount in ((gone, "Bob", 20), (also_gone, "Ann", 7), (stayer, "Cid", 30)):
        await enter(pub, user, backs, amount)
    await pub.slash(mod, "pool close")
    await erase(pub, gone)
    await erase(pub, also_gone)
    await pub.press(pub.bob, knockout.message, "Leave")
    held = "SELECT balance FROM accounts WHERE kind = 'wager'"
    async with pub.database.write(pub.server) as tx:
        assert await tx.value(held) == 37
        await tx.run("UPDATE pools SET state = 'x'")
    await pub.slash(mod, "pool cancel")
    async with pub.database.read() as tx:
        assert await tx.value(held) == 0
    assert await pub.wallet(stayer) == 500
