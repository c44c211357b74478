"""Whoever's bet is sent back is told."""

import pytest

from tests.wire import Fault


async def notices(pub):
    await pub.wait()
    return [message for message in pub.here.history() if "been refunded" in message.text]


async def backed_lobby(pub, *guests):
    table = await pub.lobby("shut-the-box", pub.ann, *guests)
    await pub.slash(pub.cid, "bet", player=pub.ann, amount=40)
    return table


@pytest.mark.parametrize(
    ("who", "label", "why"),
    [("ann", "Start", "started alone"), ("cid", "Join", "only back themself")],
)
async def test_a_spectator_is_told_why(pub, who, label, why):
    table = await backed_lobby(pub)
    await pub.press(getattr(pub, who), table, label)
    (notice,) = await notices(pub)
    assert notice.text.startswith(f"<@{pub.cid.id}>, your bet on game 1") and why in notice.text
    assert notice.pings
    assert "**+40** Refund from game 1" in (await pub.slash(pub.cid, "balance")).text


async def test_a_change_of_options_is_one_notice_that_respects_pings(pub):
    table = await backed_lobby(pub)
    await pub.prefer(pub.dee, pings=False)
    await pub.slash(pub.dee, "bet", player=pub.ann, amount=1)
    await pub.option(pub.ann, table, "Ante 5")
    (notice,) = await notices(pub)
    assert f"<@{pub.cid.id}> and **Dee**, your bets" in notice.text and "options" in notice.text
    assert len(notice.pings) == 1


async def test_a_player_who_leaves_is_not_told_but_their_backer_is(pub):
    table = await backed_lobby(pub, pub.bob)
    await pub.slash(pub.ann, "bet", player=pub.ann, amount=1)
    await pub.press(pub.ann, table, "Leave")
    (notice,) = await notices(pub)
    assert notice.text.startswith(f"<@{pub.cid.id}>, your bet ") and "no longer" in notice.text


@pytest.mark.parametrize("label", ["Start", "Cancel"])
async def test_a_bet_that_stands_or_is_called_off_needs_no_notice(pub, label):
    use = pub.option if label == "Cancel" else pub.press
    await use(pub.ann, await backed_lobby(pub, pub.bob), label)
    assert await notices(pub) == []


@pytest.mark.rough
async def test_a_notice_that_fails_is_sent_later(pub):
    table = await backed_lobby(pub)
    pub.world.inject(Fault("POST /channels/*/messages", 400))
    await pub.press(pub.ann, table, "Start")
    assert await notices(pub) == []
    await pub.wait(60)
    assert len(await notices(pub)) == 1
