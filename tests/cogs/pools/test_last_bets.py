"""Pools that close together share one call."""

import re

import pytest

from storage.due import outbox
from storage.pools.notices import Occasion, PoolNotice
from tests.cogs.pools.punting import opened
from tests.wire import Fault


def calls(channel):
    """The pools that each call names."""
    said = (m.content for m in channel.history() if "Last bets" in (m.content or ""))
    return [re.findall(r"Match (\w)", words) for words in said]


async def in_a_row(pub, *gaps):
    """Pools A, B and so on, each open for ten minutes, and opened so long after the last."""
    pools = []
    for name, gap in zip("ABCDEFGHIJK", gaps, strict=False):
        await pub.wait(gap)
        question = f"Match {name} ".ljust(200, "x")
        pools.append(await opened(pub, pub.dee, question=question, closes="10m"))
    return pools


async def test_eleven_are_named_and_linked_in_one_call_and_another_channel_has_its_own(pub):
    pools, lounge = await in_a_row(pub, *[5] * 11), pub.world.channel("lounge")
    await opened(pub, pub.dee, lounge, question="Match Z", closes="10m")
    await pub.wait(490)
    assert all("Last bets" in pool.text for pool in pools)
    await pub.wait(55)
    assert calls(pub.here) == [list("ABCDEFGHIJK")] and calls(lounge) == [["Z"]]
    assert all(f"/{pool.id}" in pub.here.history()[-1].content for pool in pools)


@pytest.mark.parametrize("restarts", [False, True])
async def test_in_a_chain_each_is_called_once(pub, restarts):
    await in_a_row(pub, 0, 50, 50)
    for seconds in (440, 50, 50, 50):
        await pub.wait(seconds)
        if restarts:
            await pub.restart()
    assert calls(pub.here) == [["A", "B"], ["C"]]


async def test_those_that_fall_due_in_an_outage_share_a_call_unless_they_have_closed(pub):
    await in_a_row(pub, 0, 50, 5, 5)
    await pub.restart(down_for=545)
    await pub.wait()
    assert calls(pub.here) == [["B", "C", "D"]]


async def test_a_call_that_is_held_up_outlives_the_pool_that_made_it(pub):
    await in_a_row(pub, 0, 50)
    pub.world.inject(Fault("POST /channels/*", status=503, times=100))
    await pub.wait(490)
    pub.world.faults.clear()
    await pub.wait(65)
    assert calls(pub.here) == [["B"]]


async def test_a_call_that_1_1_left_waiting_is_made(pub):
    await in_a_row(pub, 0)
    async with pub.database.write(pub.server) as tx:
        await outbox.add(tx, pub.server, PoolNotice(1, Occasion.LAST_BETS), pub.now)
        await tx.run("UPDATE outbox SET details = ?", '{"pool":1,"occasion":"last-bets"}')
    await pub.wait()
    assert calls(pub.here) == [["A"]]
