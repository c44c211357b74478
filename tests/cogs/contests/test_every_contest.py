"""Tables, pools and cups run on one engine, so each has every guard."""

import asyncio

import pytest

from bot.contests.timers import MOST_FAULTS
from tests import acting
from tests.cogs.pools.punting import opened
from tests.pub import open_pub

pytestmark = pytest.mark.parametrize("kind", ["tables", "pools", "cups"])


@pytest.fixture
async def pub(database_url, monkeypatch):
    async with open_pub(database_url, monkeypatch) as pub:
        yield pub


async def taking_ten(pub, kind):
    """One that Ann has staked 10 on, and the label of the button that stakes as much."""
    if kind == "tables":
        return await pub.slash(pub.ann, "night start", ante=10), "Join"
    if kind == "pools":
        message, label = await opened(pub, pub.ann, outcomes="a,b,c,d,e", entry=10), "Enter"
    else:
        message, label = await pub.slash(pub.ann, "cup open shut-the-box", ante=10), "Join"
    await pub.press(pub.ann, message, label)
    await pub.wait()
    return message, label


async def test_presses_that_queue_share_a_commit_and_a_refused_one_leaves_nothing(
    pub, mod, kind, monkeypatch
):
    message, label = await taking_ten(pub, kind)
    for user in (pub.bob, pub.cid, pub.dee):
        await pub.slash(user, "balance")
    await pub.configure(starting_tokens=5)
    newcomer, engine = pub.world.user("Neo"), pub.bot.context.contests._kinds[kind]
    crowd, queuing, transactions = (
        [pub.bob, newcomer, pub.cid, pub.dee],
        engine._presses._waiting,
        [],
    )
    write = engine.write

    async def noting(tx, *arguments):
        transactions.append(tx)
        return await write(tx, *arguments)

    monkeypatch.setattr(engine, "write", noting)
    presses = []
    async with pub.database.write(pub.server), asyncio.timeout(30):
        for user in crowd:
            presses.append(asyncio.create_task(acting.press(pub.world, user, message, label)))
            while sum(map(len, queuing.values())) < len(presses):
                await asyncio.sleep(0.001)
    await asyncio.gather(*presses)
    await pub.idle()
    assert len(transactions) == len(crowd) and len(set(transactions)) == 1
    assert [await pub.wallet(user) for user in crowd] == [490, None, 490, 490]


async def test_a_row_at_another_version_takes_no_stake(pub, kind):
    message, label = await taking_ten(pub, kind)
    async with pub.database.write(pub.server) as tx:
        await tx.run(f"UPDATE {kind} SET version = version + 5")
    assert "went wrong" in (await pub.press(pub.bob, message, label)).text
    assert await pub.wallet(pub.bob) is None


async def test_one_that_keeps_failing_is_refunded(pub, mod, kind, monkeypatch):
    message, _ = await taking_ten(pub, kind)
    for painter in ("table.painter", "pools.screen", "cups.painter"):
        monkeypatch.setattr(f"cogs.{painter}.public_screen", lambda *_, **__: 1 / 0)
    pub.world.delete_message(message)
    for _ in range(MOST_FAULTS):
        assert await pub.wallet(pub.ann) == 490
        await pub.wait(100)
    assert await pub.wallet(pub.ann) == 500
