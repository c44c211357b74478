"""`/pool show`, and what `/bet` offers where there is no lobby."""

import pytest

from bot import limits
from tests import acting
from tests.cogs.pools.punting import RAIN, backed, enter, fill_in, opened, submit


def copies(channel):
    return [m for m in channel.history() if "hosted by" in m.text and not m.ephemeral]


async def test_it_comes_to_the_bottom_in_place_of_the_old_copy(pub):
    old = await backed(pub, pub.dee)
    await pub.wait()
    new = await pub.slash(pub.bob, "pool show")
    assert copies(pub.here) == [new] and new is not old
    await enter(pub, pub.dee, "No", 5)
    await pub.wait()
    assert "**70** tokens" in new.text


async def test_nobody_can_keep_on_bringing_it_down(pub):
    await opened(pub, pub.dee)
    for _ in range(limits.COSTLY_COMMANDS_A_MINUTE):
        await pub.slash(pub.bob, "pool show")
    assert "times a minute" in (await pub.slash(pub.bob, "pool show")).text
    assert len(copies(pub.here)) == 1


@pytest.mark.parametrize("over", [False, True])
async def test_elsewhere_it_is_private_and_for_those_who_may_see_it(pub, mod, over):
    lounge, stranger = pub.world.channel("lounge"), pub.world.user("Eve")
    pool = await backed(pub, pub.dee)
    if over:
        await pub.slash(mod, "pool cancel")
        assert (await pub.slash(stranger, "pool show", pool=1)).ephemeral
    assert "Rain" in (await pub.slash(stranger, "pool show", lounge, pool=1)).text
    pub.world.hide(pub.here)
    await pub.idle()
    for number in (1, 2):
        assert "no such pool" in (await pub.slash(stranger, "pool show", lounge, pool=number)).text
    for user in (pub.ann, pub.dee, mod):
        copy = await pub.slash(user, "pool show", lounge, pool=1)
        assert copy.ephemeral and "Rain" in copy.text
    assert copies(pub.here) == [pool] and not copies(lounge)


async def test_bet_offers_to_open_a_pool_and_then_points_to_it(pub):
    offer = await pub.slash(pub.ann, "bet")
    assert offer.ephemeral and "no table" in offer.text and "channel has" not in offer.text
    pool = await fill_in(pub, pub.ann, offer, "Open a pool", **RAIN)
    offer = await pub.slash(pub.bob, "bet", player=pub.ann, amount=5)
    assert "Rain" in offer.text and str(pool.id) in offer.text
    assert "Rain" not in (await pub.slash(pub.bob, "bet", pub.world.channel("lounge"))).text


async def test_bet_offers_a_pool_once_the_game_has_started(pub):
    await pub.game("shut-the-box", pub.ann, pub.bob)
    for options in {}, {"player": pub.ann, "amount": 5}:
        offer = await pub.slash(pub.cid, "bet", **options)
        assert "closed" in offer.text and acting.labels(offer) == ["Open a pool"]


@pytest.mark.parametrize(
    ("settings", "points"),
    [({"pools": "off"}, False), ({"wagers": False}, False), ({"pools": "moderators"}, True)],
)
async def test_bet_offers_nothing_that_would_be_refused(pub, settings, points):
    await opened(pub, pub.dee)
    await pub.configure(**settings)
    answer = await pub.slash(pub.ann, "bet")
    assert not answer.buttons and ("Rain" in answer.text) == points


async def test_bet_offers_nothing_to_the_barred(pub):
    await backed(pub, pub.dee)
    await pub.prefer(pub.ann, barred=True)
    assert "pool" not in (await pub.slash(pub.ann, "bet")).text


async def test_bet_by_itself_in_a_lobby_asks_for_the_rest(pub):
    await pub.lobby("shut-the-box", pub.ann)
    form = await pub.world.slash(pub.cid, pub.here, "bet")
    await submit(pub, form, {"amount": "5"})
    assert await pub.wallet(pub.cid) == 495
