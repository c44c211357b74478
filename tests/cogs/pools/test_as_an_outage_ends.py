"""Presses that arrive after a long outage, before the heartbeat has given the time back."""

import pytest

from tests import acting
from tests.cogs.pools.punting import backed, enter, wallets
from tests.pub import EVERY_SERVER

HOURS = 60 * 60


@pytest.fixture
async def result(pub):
    """The message of a result that would have paid by now, had the bot been in touch."""
    await backed(pub, pub.ann)
    await enter(pub, pub.dee, "No", 5)
    await pub.slash(pub.ann, "pool close")
    await pub.slash(pub.ann, "pool settle", outcome="Yes")
    await pub.wait()
    pub.now += 13 * HOURS  # with no heartbeat
    return [m for m in pub.here.history() if "Dispute" in acting.labels(m)][-1]


async def test_a_dispute_is_not_too_late(pub, result):
    await pub.press(pub.cid, result, "Dispute")
    await pub.bot.clock.beat(EVERY_SERVER)
    await pub.wait()
    await pub.wait(13 * HOURS)
    assert await wallets(pub) == [470, 490, 475]


async def test_one_losers_agreement_leaves_the_others_their_time(pub, result):
    await pub.press(pub.dee, result, "Agree")
    await pub.bot.clock.beat(EVERY_SERVER)
    await pub.wait(60)
    assert await wallets(pub) == [470, 490, 475]
    await pub.wait(12 * HOURS)
    assert await pub.wallet(pub.ann) > 500
