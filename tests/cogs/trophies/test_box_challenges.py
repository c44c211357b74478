"""Challenging the holder of the box, losing it without a game, and the announcements."""

import pytest

from storage.trophies import reigns
from storage.trophies.box_challenges import STANDS_FOR
from storage.trophies.reigns import HELD_FOR
from tests.acting import labels
from tests.cogs.trophies.test_box_holder import take_box


@pytest.fixture(autouse=True)
async def ann_holds_it(pub):
    await take_box(pub, pub.ann, pub.bob)


def news(pub):
    return [m.text for m in pub.here.history() if m.text.startswith("📦")]


async def holder(pub):
    async with pub.database.read() as tx:
        reign = await reigns.holder(tx, pub.server, pub.now)
    return reign and reign.player


async def press(pub, user, label="Challenge", channel=None):
    return await pub.press(user, await pub.slash(user, "box", channel), label)


async def test_each_change_of_holder_is_announced_once(pub):
    await take_box(pub, pub.ann, pub.bob)
    await take_box(pub, pub.bob, pub.ann)
    await pub.wait(HELD_FOR)
    await pub.restart()
    await pub.wait(60)
    first, second, third = news(pub)
    assert "**Ann** takes the box from the house" in first
    assert "**Bob** takes the box from **Ann**" in second
    assert "**Bob** has not defended" in third
    assert labels(await pub.slash(pub.bob, "box")) == []


async def test_a_barred_holder_loses_it_for_good(pub, mod):
    await pub.slash(mod, "admin bar", player=pub.ann)
    await pub.slash(mod, "admin unbar", player=pub.ann)
    await pub.wait()
    assert await holder(pub) is None and "lost its holder" in news(pub)[-1]


@pytest.mark.rough
async def test_a_challenge_finds_out_that_the_holder_has_left(pub):
    pub.world.leave(pub.ann, pub.here.guild)
    assert "open to all" in (await press(pub, pub.bob)).text


async def test_an_unanswered_challenge_sends_it_to_the_house(pub):
    await press(pub, pub.bob)
    assert pub.here.history()[-1].pings == {pub.ann.mention}
    assert await pub.bot.landlord.look_in(pub.server, pub.here.id) is None
    assert "already stands" in (await press(pub, pub.bob)).text
    assert "already yours" in (await press(pub, pub.ann)).text
    assert "no challenge" in (await press(pub, pub.cid, "Play the challenge")).text
    await press(pub, pub.cid)
    assert not pub.here.history()[-1].pings
    # Neither declining nor sitting down for a moment is an answer.
    await pub.press(pub.ann, await press(pub, pub.bob, "Play the challenge"), "Decline")
    await press(pub, pub.ann, "Play the challenge")
    await pub.slash(pub.ann, "table leave")
    await pub.restart(down_for=3600)
    await pub.wait(STANDS_FOR - 1)
    assert await holder(pub) == 1
    await pub.wait(1)
    assert await holder(pub) is None
    assert [words for words in news(pub) if "did not answer" in words] == news(pub)[-1:]


async def test_the_holder_is_told_where_they_played(pub):
    await press(pub, pub.bob, channel=pub.world.channel("snug"))
    assert pub.here.history()[-1].pings == {pub.ann.mention}


async def test_a_holder_who_sat_waiting_keeps_it(pub):
    await press(pub, pub.bob)
    await press(pub, pub.ann, "Play the challenge")
    await pub.wait(STANDS_FOR / 2)
    assert "Bob · answered" in (await pub.slash(pub.dee, "box")).text
    await pub.wait(STANDS_FOR / 2)
    assert await holder(pub) == 1
    assert "Challengers" not in (await pub.slash(pub.dee, "box")).text


async def test_a_challenge_is_played_under_the_usual_rules_for_nothing(pub):
    await pub.configure(house_rules={"shut-the-box": {"ante": 50, "tiles": 12}})
    await press(pub, pub.bob)
    await pub.press(pub.ann, await press(pub, pub.bob, "Play the challenge"), "Join")
    table = (await pub.bot.landlord.look_in(pub.server, pub.here.id)).table
    assert table.match and table.terms.chosen == {"for-the-box": True}
    await pub.finish(pub.ann, pub.bob)
    assert "Challengers" not in (await pub.slash(pub.dee, "box")).text


@pytest.mark.parametrize("challenged", [False, True])
async def test_a_defence_that_was_begun_in_time_keeps_the_reign(pub, challenged):
    if challenged:
        await press(pub, pub.cid)
    await pub.wait((STANDS_FOR if challenged else HELD_FOR) - 20)
    await pub.game("shut-the-box", pub.ann, pub.bob, for_the_box=True, timer=300)
    await pub.wait(30)
    assert await holder(pub) == 1
    while not all((await pub.bot.landlord.look_in(pub.server, pub.here.id)).table.game_on.thrown):
        await pub.finish(pub.ann, pub.bob, moves=1)
    await pub.slash(pub.bob, "table leave")
    await pub.wait(3600)
    assert "1 defence" in (await pub.slash(pub.dee, "box")).text
    assert await holder(pub) == 1 and len(news(pub)) == 1 + challenged


async def test_a_holder_whom_1_0_barred_loses_it_after_the_upgrade(pub):
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE players SET barred = 1 WHERE number = 1")
        await tx.run("UPDATE reigns SET due_at = 0")  # as the migration leaves it
    await pub.wait()
    assert await holder(pub) is None
