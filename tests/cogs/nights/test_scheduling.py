"""Scheduled nights, through the bot. The clock starts at noon UTC on a Friday."""

import asyncio

import pytest

from bot.due.lanes import CAN_WAIT
from tests.acting import labels
from tests.pub import EVERY_SERVER, NOON
from tests.wire import Fault, Perm

MINUTE, HOUR, WEEK = 60, 3_600, 7 * 86_400
EIGHT = int(NOON) + 8 * HOUR


async def schedule(pub, mod, channel=None, **options):
    return await pub.slash(
        mod, "night schedule", channel, **{"day": "friday", "time": "8pm"} | options
    )


async def until(pub, time):
    await pub.wait(time - pub.now)


async def log_of(pub, mod, channel=None):
    return (await pub.slash(mod, "admin log", channel)).text


async def test_a_night_opens_calls_last_bets_and_starts_on_time(pub, mod):
    role = pub.world.role("regulars")
    booked = await schedule(pub, mod, role=role, ante=10)
    assert f"<t:{EIGHT}:F>" in booked.text and "⚠️" not in booked.text
    assert "`ante:10`" in (await pub.slash(pub.ann, "night list")).text
    await until(pub, EIGHT - 30 * MINUTE - 1)
    assert not pub.here.history()

    await pub.wait(1)
    (lobby,) = pub.here.history()
    assert lobby.pings == {role.mention} and "Start" not in labels(lobby)
    for player in (pub.ann, pub.bob):
        await pub.press(player, lobby, "Join")
    await until(pub, EIGHT - MINUTE)
    assert "Last bets" in pub.table().text
    await until(pub, EIGHT)
    assert "My board" in labels(pub.table())
    assert await pub.wallet(pub.ann) == 490
    assert "No night is scheduled" in (await pub.slash(pub.ann, "night list")).text


async def test_servers_that_chose_one_hour_open_their_lobbies_a_few_at_a_time(pub, mod):
    channels = [pub.world.channel(guild=pub.world.guild()) for _ in range(CAN_WAIT.a_tick + 1)]
    for channel in channels:
        await schedule(pub, mod, channel)
    await until(pub, EIGHT - 30 * MINUTE - 1)

    pub.now += 1
    begun = await asyncio.gather(*await pub.bot.clock.tick(EVERY_SERVER))
    assert len(begun) == CAN_WAIT.a_tick
    await pub.wait()
    assert all("Join" in labels(pub.table(channel)) for channel in channels)


async def test_a_near_night_opens_at_once_and_refunds_a_lone_player(pub, mod):
    await schedule(pub, mod, time="12:10", ante=10)
    await pub.wait()
    await pub.press(pub.ann, pub.table(), "Join")
    await pub.wait(10 * MINUTE)
    assert "Fewer than two" in pub.table().text
    assert await pub.wallet(pub.ann) == 500


async def test_a_weekly_night_opens_once_a_week_until_it_is_cancelled(pub, mod):
    await schedule(pub, mod, weekly=True)
    for week in range(2):
        await until(pub, EIGHT + week * WEEK - 30 * MINUTE)
        await pub.restart()
        await pub.wait()
        assert f"Game {week + 1} " in pub.table().text
        await until(pub, EIGHT + week * WEEK)
    assert "cancelled night 1" in (await pub.slash(mod, "night cancel", night=1)).text
    assert "not on the schedule" in (await pub.slash(mod, "night cancel", night=1)).text
    await until(pub, EIGHT + 2 * WEEK - MINUTE)
    assert len(pub.here.history()) == 2


async def test_a_night_opens_in_a_thread_when_its_channel_is_busy(pub, mod):
    await schedule(pub, mod, time="12:20")
    table = await pub.lobby("cant-stop", pub.ann)
    await pub.wait()
    (thread,) = [channel for channel in pub.here.guild.channels if channel.parent is pub.here]
    assert pub.here.history() == [table] and "Pub night" in pub.table(thread).text
    listing = await pub.slash(pub.bob, "night list")
    assert f"/{pub.server}/{thread.id}/{pub.table(thread).id}" in listing.text


async def test_a_morning_time_is_spelled_out_and_the_evening_is_offered(pub, mod):
    answer = await schedule(pub, mod, time="8:30")
    assert "08:30 in the morning" in answer.text
    await pub.press(mod, answer, "Make it 20:30")
    assert f"<t:{EIGHT + 30 * MINUTE}:F>" in (await pub.slash(pub.bob, "night list")).text
    assert not (await schedule(pub, mod, day="tues", time="08:30")).buttons


async def test_a_morning_too_near_for_the_evening_to_be_offered_is_asked_about(pub, mod):
    await pub.wait(20 * HOUR + 10 * MINUTE)
    assert "`08:30` or `20:30`" in (await schedule(pub, mod, day="today", time="8:30")).text
    assert "No night is scheduled" in (await pub.slash(mod, "night list")).text


@pytest.mark.parametrize(
    ("day", "time", "hours"),
    [("saturday", "midnight", 36), ("today", "midnight", 12), ("day after tomorrow", "2030", 56.5)],
)
async def test_the_answer_spells_out_the_time_that_was_read(pub, mod, day, time, hours):
    answer = await schedule(pub, mod, day=day, time=time)
    assert f"<t:{int(NOON + hours * HOUR)}:F>" in answer.text


async def test_next_saturday_is_asked_about_with_both_dates(pub, mod):
    answer = await schedule(pub, mod, day="next saturday")
    assert "`2027-01-16 20:00` or `2027-01-23 20:00`" in answer.text


@pytest.mark.rough
async def test_a_night_that_can_have_no_thread_says_so_and_waits(pub, mod):
    pub.world.inject(Fault("POST /channels/*/threads", 400, code=160006, times=99))
    await schedule(pub, mod, time="12:20")
    await pub.lobby("cant-stop", pub.ann)
    await pub.wait()
    await pub.wait(MINUTE)
    _, notice = pub.here.history()
    assert "waiting for this channel's table to finish" in notice.text
    await pub.slash(pub.ann, "table leave")
    await pub.wait(MINUTE)
    assert f"Starts <t:{int(NOON) + 20 * MINUTE}:R>" in pub.table().text


@pytest.mark.rough
async def test_a_night_gives_up_on_a_channel_that_stays_busy(pub, mod):
    pub.world.inject(Fault("POST /channels/*/threads", 400, code=160006, times=99))
    log = pub.world.channel("log")
    await pub.slash(mod, "admin settings", log_channel=log)
    await schedule(pub, mod, time="12:20", weekly=True)
    await pub.game("cant-stop", pub.ann, pub.bob, timer=86_400)
    for _ in range(82):
        await pub.wait(MINUTE)
    (missed,) = [m.text for m in log.history() if "could not open" in m.text]
    assert "Another table had its channel. It will be tried next week." in missed
    assert pub.here.history()[-1].text == missed


@pytest.mark.rough
async def test_a_night_goes_with_its_channel(pub, mod):
    snug = pub.world.channel("snug")
    await schedule(pub, mod, snug, weekly=True)
    pub.world.delete_channel(snug)
    await until(pub, EIGHT - 30 * MINUTE)
    assert "Its channel is gone. It is off the schedule." in await log_of(pub, mod)


async def test_a_night_is_skipped_where_play_is_no_longer_allowed(pub, mod):
    await schedule(pub, mod)
    await pub.slash(mod, "admin settings", allow_channel=pub.world.channel("snug"))
    await until(pub, EIGHT - 30 * MINUTE)
    assert not pub.here.history()
    assert "Games in this server are played in" in await log_of(pub, mod)


async def test_a_night_opens_in_an_archived_thread(pub, mod):
    thread = pub.world.channel("snug", parent=pub.here)
    await pub.slash(mod, "admin settings", allow_channel=pub.here)
    await schedule(pub, mod, thread)
    thread.archived = True
    await pub.restart()
    await until(pub, EIGHT - 30 * MINUTE)
    assert "Join" in labels(pub.table(thread))


async def test_a_night_starts_late_after_a_short_outage(pub, mod):
    await schedule(pub, mod)
    await pub.restart(down_for=8 * HOUR + 20 * MINUTE)
    await pub.wait()
    assert f"Starts <t:{EIGHT + 35 * MINUTE}:R>" in pub.table().text


async def test_a_long_outage_skips_its_nights(pub, mod):
    await schedule(pub, mod, weekly=True)
    await pub.restart(down_for=2 * WEEK + 10 * HOUR)
    await pub.wait()
    await pub.wait(MINUTE)
    assert not pub.here.history()
    assert (await log_of(pub, mod)).count("the bot was down") == 1
    assert f"<t:{EIGHT + 3 * WEEK}:F>" in (await pub.slash(mod, "night list")).text


async def test_a_moderator_is_told_what_will_not_work(pub, mod):
    role = pub.world.role("regulars")
    pub.here.bot_permissions &= ~Perm.MENTION_EVERYONE
    await pub.restart()
    assert "cannot ping" in (await schedule(pub, mod, role=role)).text
    assert "cannot ping" in (await pub.slash(mod, "night list")).text
    assert "ping everyone" in (await schedule(pub, mod, role=pub.here.guild.everyone)).text
    mod.permissions &= ~Perm.MENTION_EVERYONE
    assert "may not ping" in (await schedule(pub, mod, role=role)).text
    pub.here.bot_permissions &= ~Perm.SEND_MESSAGES
    assert "could not post" in (await schedule(pub, mod, time="9pm")).text


@pytest.mark.rough
async def test_the_role_is_pinged_once_though_the_lobby_fails_to_be_drawn(pub, mod):
    await schedule(pub, mod, role=(role := pub.world.role("regulars")))
    pub.world.inject(Fault(f"PATCH /channels/{pub.here.id}/*", 503, times=2))
    await until(pub, EIGHT - 30 * MINUTE)
    for seconds in (5, 10, 20):
        await pub.wait(seconds)
    posts = [call.body for call in pub.world.calls if call.method == "POST" and call.body]
    assert sum(role.mention in (body.get("content") or "") for body in posts) == 1
    (lobby,) = pub.here.history()
    assert "Join" in labels(lobby)
