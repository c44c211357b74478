"""Asking one person for a game: `against`, and the context menu."""

import pytest

from tests.acting import is_over, labels


async def challenge(pub, rival=None, *, by=None, **options):
    return await pub.lobby("shut-the-box", by or pub.ann, against=rival or pub.bob, **options)


def pings(pub, channel=None):
    return [m for m in (channel or pub.here).history() if m.pings]


async def test_the_rival_is_pinged_once_and_the_game_starts_when_they_sit(pub):
    table = await challenge(pub, ante=10)
    assert labels(table) == ["Join", "Decline", "Leave", "How to play", "Options", "Bet"]
    assert "Reserved for Bob" in table.text and "1 of 2 seats" in table.text
    await pub.wait(300)
    (ping,) = pings(pub)
    assert "challenges you to Shut the Box, for an ante of 10" in ping.notification
    assert "reserved" in (await pub.press(pub.cid, table, "Join")).text
    assert "was challenged" in (await pub.press(pub.cid, table, "Decline")).text
    await pub.restart()
    await pub.press(pub.bob, table, "Join")
    assert "Pot **20**" in table.text and is_over(await pub.finish(pub.ann, pub.bob))


async def test_a_rival_with_pings_off_is_only_named(pub):
    await pub.prefer(pub.bob, pings=False)
    table = await challenge(pub)
    await pub.wait(10)
    assert pub.here.history() == [table] and not table.pings


async def test_a_challenge_that_lapses_refunds(pub):
    table = await challenge(pub, ante=10)
    await pub.wait(12 * 3_600)
    assert "not taken in time" in table.text and await pub.wallet(pub.ann) == 500


async def test_a_decline_refunds_and_buys_ten_minutes_of_peace(pub):
    table = await challenge(pub, ante=10)
    await pub.press(pub.bob, table, "Decline")
    assert "declined" in table.text and not table.buttons and await pub.wallet(pub.ann) == 500
    await pub.restart(down_for=599)
    assert "ask again" in (await challenge(pub)).text
    for by, rival in (pub.ann, pub.cid), (pub.bob, pub.ann), (pub.cid, pub.bob):
        assert not (await challenge(pub, rival, by=by, channel=pub.world.channel())).ephemeral
    await pub.wait(1)
    assert not (await challenge(pub)).ephemeral


async def test_one_open_challenge_to_the_same_rival(pub):
    table = await challenge(pub)
    again = await challenge(pub, channel=pub.world.channel("snug"))
    assert "already challenged" in again.text and str(table.id) in again.text


@pytest.mark.parametrize(
    ("rival", "why"), [("self", "yourself"), ("bot", "Add computer"), ("barred", "cannot play")]
)
async def test_who_cannot_be_challenged(pub, rival, why):
    await pub.prefer(pub.bob, barred=True)
    user = {"self": pub.ann, "bot": pub.world.bot_user, "barred": pub.bob}[rival]
    assert why in (await challenge(pub, user)).text and not pub.here.history()


async def test_the_box_is_not_played_for_without_its_holder(pub):
    await pub.game("shut-the-box", pub.cid, pub.dee, for_the_box=True)
    await pub.finish(pub.cid, pub.dee)
    holder = pub.cid if "Cid wins" in pub.table().text else pub.dee
    assert "holds the box" in (await challenge(pub, for_the_box=True)).text
    table = await challenge(pub, holder, for_the_box=True)
    await pub.press(holder, table, "Join")
    assert "Roll" in labels(table)


async def test_the_context_menu_asks_which_game(pub):
    games = (await pub.world.context_menu(pub.ann, pub.here, "Challenge", pub.bob)).message
    assert games.ephemeral and await pub.wallet(pub.bob) is None
    table = await pub.press(pub.ann, games, "Can't Stop")
    assert not table.ephemeral and "Reserved for Bob" in table.text and len(pings(pub)) == 1


async def test_a_challenge_in_a_busy_channel_keeps_its_rival_in_the_thread(pub):
    await pub.lobby("cant-stop", pub.cid)
    await pub.press(pub.ann, await challenge(pub, ante=5), "Open in a thread")
    (thread,) = [channel for channel in pub.here.guild.channels if channel.parent]
    assert "Reserved for Bob" in pub.table(thread).text and "ante 5" in pub.table(thread).text
    assert len(pings(pub, thread)) == 1


async def test_a_rematch_is_a_challenge_back(pub):
    table = await challenge(pub)
    await pub.press(pub.bob, table, "Join")
    await pub.slash(pub.bob, "table leave")
    again = await pub.press(pub.bob, table, "Rematch")
    assert "Reserved for Ann" in again.text and pub.ann.mention in pings(pub)[-1].text
    await pub.press(pub.ann, table, "Rematch")
    assert "Roll" in labels(again)
