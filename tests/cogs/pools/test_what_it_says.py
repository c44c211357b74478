"""A pool's forms and refusals say what is so."""

import pytest

from tests import acting
from tests.cogs.pools.punting import backed, let_it_stand


@pytest.mark.parametrize(
    ("label", "words"),
    [("Enter · Yes", "adds to your stake of 30"), ("Enter · No", "stake of 30 moves to")],
)
async def test_the_form_says_what_becomes_of_a_stake(pub, label, words):
    pool = await backed(pub, pub.dee)
    assert words in str((await acting.press(pub.world, pub.ann, pool, label)).modal)


async def test_a_pool_that_has_paid_is_said_to_be_over_but_not_to_a_stranger(pub):
    lounge, eve = pub.world.channel("lounge"), pub.world.user("Eve")
    await backed(pub, pub.dee)
    await pub.slash(pub.dee, "pool close")
    await pub.slash(pub.dee, "pool settle", outcome="Yes")
    await let_it_stand(pub)
    assert "No pool is running" in (await pub.slash(pub.dee, "pool settle")).text
    pub.world.hide(pub.here)
    await pub.idle()
    for verb in ("settle", "enter", "withdraw", "close", "cancel"):
        assert "Pool 1 is over" in (await pub.slash(pub.dee, f"pool {verb}", lounge, pool=1)).text
        assert "no such pool" in (await pub.slash(eve, f"pool {verb}", lounge, pool=1)).text
