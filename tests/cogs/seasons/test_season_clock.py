"""Seasons that run themselves."""

import asyncio
from datetime import date

import pytest

from bot import seasons as season_clock
from storage import seasons, servers
from storage.database import NO_SERVER
from storage.seasons import plans
from storage.seasons.plans import Every
from tests.cogs.table.test_whole_turns import computers_turn
from tests.pub import EVERY_SERVER
from tests.wire import Fault

HOUR = 60 * 60
TO_SUNDAY = 36 * HOUR  # from noon on Friday


@pytest.fixture
def regulars(regulars, pub):
    regulars.channel = pub.world.channel("snug").id
    return regulars


def said(channel, words):
    return [message.text for message in channel.history() if words in message.text]


@pytest.mark.parametrize(
    ("every", "today", "last"),
    [
        ("week", "2027-01-11", "2027-01-17"),
        ("week", "2027-01-17", "2027-01-17"),
        ("month", "2028-02-01", "2028-02-29"),
        ("month", "2027-12-31", "2027-12-31"),
        ("quarter", "2027-03-31", "2027-03-31"),
        ("quarter", "2027-04-01", "2027-06-30"),
        ("quarter", "2027-11-05", "2027-12-31"),
    ],
)
def test_the_last_day(every, today, last):
    assert Every(every).last_day(date.fromisoformat(today)).isoformat() == last


async def test_it_warns_ends_and_pays_once(pub, mod, regulars):
    news = pub.world.channel("news")
    await pub.configure(time_zone="Europe/Madrid")
    await pub.idle()
    await pub.slash(mod, "admin season", every="week", channel=news, prize=101)
    await regulars.beat(1, 3)
    await regulars.beat(2, 4)
    await pub.wait(TO_SUNDAY - HOUR - 1)
    assert not news.history()
    await pub.wait(1)
    await pub.restart()
    await pub.slash(mod, "admin season", every="week")
    await pub.wait(24 * HOUR - 1)
    (warning,) = said(news, "The last day of season 1")
    assert "**Ann** and **Bob** lead" in warning and not said(news, "is over")
    pub.now += 1
    await asyncio.gather(*(season_clock.attend(pub.bot, pub.server, 0) for _ in range(2)))
    await pub.restart()
    await pub.wait(HOUR)
    (ending,) = said(news, "Season 1 is over")
    assert "share a prize of 101 tokens" in ending
    assert [await pub.wallet(user) for user in (pub.ann, pub.bob, pub.cid)] == [551, 550, 500]
    assert "The season's prize" in (await pub.slash(pub.ann, "balance")).text
    assert "The bot ended season 1" in (await pub.slash(mod, "admin log")).text
    for _ in range(8):  # an empty season runs on, in silence
        await pub.wait(24 * HOUR)
    assert len(news.history()) == 2


async def test_a_long_outage_ends_one_season(pub, mod, regulars):
    await pub.slash(mod, "admin season", every="week")
    await regulars.beat(1, 2)
    await pub.restart(down_for=21 * 24 * HOUR)
    await pub.wait()
    assert len(said(pub.here, "is over")) == 1 and not said(pub.here, "last day")


@pytest.mark.rough
async def test_nobody_who_has_left_is_crowned(pub, mod, regulars):
    await pub.slash(mod, "admin season", every="week", prize=100)
    for winner, loser in ((1, 4), (1, 3), (1, 2), (2, 4), (2, 3), (3, 4)):
        await regulars.beat(winner, loser)
    await pub.wait(TO_SUNDAY)
    for user in (pub.ann, pub.bob):
        pub.world.leave(user, pub.here.guild)
    pub.world.inject(Fault("GET /guilds/*", 503))
    await pub.wait(24 * HOUR)
    assert await regulars.read(seasons.ended) == 0
    await pub.wait(5 * 60)
    assert "**Cid** wins a prize of 100" in said(pub.here, "is over")[0]
    assert await pub.wallet(pub.ann) == 500


@pytest.mark.rough
async def test_ending_it_by_hand_asks_who_has_left_and_pays(pub, mod, regulars):
    await pub.slash(mod, "admin season", every="month", prize=100)
    await regulars.beat(1, 3)
    await regulars.beat(2, 4)
    pub.world.leave(pub.ann, pub.here.guild)
    question = await pub.slash(mod, "admin season")
    assert "pays the prize" in question.text
    await pub.press(mod, question, "End season 1")
    assert [await pub.wallet(user) for user in (pub.ann, pub.bob)] == [500, 600]


@pytest.mark.rough
async def test_bad_plans_are_refused_and_a_plan_can_be_stopped(pub, mod, regulars):
    closed = pub.world.channel("closed")
    closed.out_of_reach = True
    await pub.idle()
    for options, why in [
        ({"prize": 5}, "Say how often"),
        ({"every": "week", "prize": -1}, "from 0 to"),
        ({"every": "off", "prize": 5}, "no `channel` or `prize`"),
        ({"every": "week", "channel": closed}, "cannot post in"),
    ]:
        assert why in (await pub.slash(mod, "admin season", **options)).text
    await pub.slash(mod, "admin season", every="week")
    await regulars.beat(1, 2)
    assert "stopped seasons" in (await pub.slash(mod, "admin season", every="off")).text
    await pub.wait(7 * 24 * HOUR)
    assert await regulars.read(seasons.ended) == 0


async def test_at_a_crowded_midnight_a_computer_moves_and_a_season_in_play_ends_first(
    pub, mod, regulars
):
    await pub.slash(mod, "admin season", every="week")
    await regulars.beat(1, 2)
    await pub.wait(TO_SUNDAY)
    await pub.wait(24 * HOUR - 1)
    table = await computers_turn(pub)
    plan, edits = await regulars.read(plans.load), table.edits
    async with pub.database.write(NO_SERVER) as tx:
        await tx.take_every_turn()
        for server in range(1, 31):
            await servers.ensure(tx, server)
            await plans.save(tx, server, plan, pub.now)
    pub.now += 2
    await asyncio.gather(*await pub.bot.clock.tick(EVERY_SERVER))
    assert table.edits > edits and await regulars.read(seasons.ended) == 1
