"""When scheduled nights fall, and that each opens once."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.admin import moderator_actions, server_settings
from bot.client.undelivered import CannotShow
from bot.kinds import new_context
from bot.nights import schedule
from bot.nights.schedule import Booking
from bot.reading.times import read_day_and_time
from rules.refusal import Refusal
from storage import nights
from storage.database import Unavailable
from storage.due import Shards
from storage.table import tables
from tests.bot.moderating import HERE, NOON, Bar
from tests.due_nights import due_nights

EVERY_SERVER = Shards()


@pytest.fixture
def bar(database):
    return Bar(database)


def utc(text):
    return datetime.fromisoformat(f"{text}Z").timestamp()


async def here(_):
    return HERE


async def book(bar, day="friday", time="20:00", *, weekly=False, **typed):
    await schedule.book(bar.context, bar.visit(), Booking(day, time, weekly), typed)


async def due(bar, shards=EVERY_SERVER):
    return await due_nights(bar.database, shards, bar.now)


async def move_to(bar, zone):
    await server_settings.change(bar.context, bar.visit(), {"time-zone": zone})


async def next_start(bar):
    """Go on to the next lobby, open it and clear it away."""
    (night,) = (await bar.read(nights.to_come)).values()
    bar.now = night.due_at
    sitting = await schedule.attend(bar.context, night, here)
    await moderator_actions.call_off(bar.context, bar.visit(), moderator_actions.Which())
    assert sitting.table.terms.starts_at == bar.now + 30 * 60
    return sitting.table.terms.starts_at


@pytest.mark.parametrize(
    ("day", "time", "zone", "expected"),
    [
        ("Friday", "12:01", "UTC", "2027-01-15T12:01"),
        ("fri", "12pm", "UTC", "2027-01-22T12:00"),
        ("monday", "12am", "UTC", "2027-01-18T00:00"),
        ("today", "8.30 PM", "Pacific/Auckland", "2027-01-16T20:30"),
        ("tomorrow", "0:05", "UTC", "2027-01-16T00:05"),
        ("2027-03-14", "20:00", "UTC", "2027-03-14T20:00"),
    ],
)
def test_days_and_times_are_read(day, time, zone, expected):
    assert read_day_and_time(day, time, ZoneInfo(zone), NOON).at == datetime.fromisoformat(expected)


def test_a_bare_hour_is_refused_with_both_meanings():
    with pytest.raises(Refusal, match="`8am` or `8pm`"):
        read_day_and_time("friday", "8", ZoneInfo("UTC"), NOON)


@pytest.mark.parametrize("day", ["soon", "2027-02-30", "2020-01-01", "9999-12-31", ""])
def test_a_bad_day_is_refused(day):
    with pytest.raises(Refusal, match="`day`"):
        read_day_and_time(day, "20:00", ZoneInfo("UTC"), NOON)


@pytest.mark.parametrize("time", ["25:00", "13pm", "0am", "20:60", "-5", ""])
def test_a_bad_time_is_refused(time):
    with pytest.raises(Refusal, match="`time`"):
        read_day_and_time("friday", time, ZoneInfo("UTC"), NOON)


@pytest.mark.parametrize(
    ("day", "time", "starts"),
    [
        ("2027-03-26", "20:00", ["03-26T20:00", "04-02T19:00"]),
        ("2027-03-21", "01:30", ["03-21T01:30", "03-28T01:30", "04-04T00:30"]),  # skipped
        ("2027-10-24", "01:30", ["10-24T00:30", "10-31T00:30", "11-07T01:30"]),  # repeated
    ],
)
async def test_a_weekly_night_keeps_its_time_as_the_clocks_change(bar, day, time, starts):
    await move_to(bar, "Europe/London")
    await book(bar, day, time, weekly=True)
    assert [await next_start(bar) for _ in starts] == [utc(f"2027-{start}") for start in starts]


async def test_a_change_of_zone_moves_a_night_and_never_repeats_it(bar):
    await book(bar, weekly=True)
    await move_to(bar, "Europe/Paris")
    assert await next_start(bar) == utc("2027-01-15T19:00")
    await move_to(bar, "America/New_York")
    assert await next_start(bar) == utc("2027-01-23T01:00")


async def test_two_processes_open_one_lobby(bar):
    await book(bar, time="12:10", weekly=True)
    (night,) = await due(bar)
    contexts = [new_context(bar.database, lambda: bar.now) for _ in range(2)]
    outcomes = await asyncio.gather(*(schedule.attend(each, night, here) for each in contexts))
    assert outcomes.count(None) == 1
    assert await bar.read(tables.count_open) == 1
    assert await due(bar) == []


async def test_a_night_that_fails_to_open_stays_due(bar, monkeypatch):
    async def fail(*_):
        raise Unavailable("full")

    await book(bar, time="12:10")
    (night,) = await due(bar)
    monkeypatch.setattr(type(tables.ROWS), "create", fail)
    with pytest.raises(Unavailable):
        await schedule.attend(bar.context, night, here)
    assert await due(bar) == [night]


async def test_a_hidden_channel_is_tried_once_a_minute(bar):
    async def hidden(_):
        raise CannotShow

    await book(bar, time="12:10")
    assert await schedule.attend(bar.context, *await due(bar), hidden) is None
    bar.now += 59
    assert await due(bar) == []
    bar.now += 1
    opened = await schedule.attend(bar.context, *await due(bar), here)
    assert opened.table.terms.starts_at == NOON + 600


async def test_a_process_sees_only_the_nights_of_its_shards(bar):
    await book(bar, time="12:10")
    assert [len(await due(bar, Shards(2, (shard,)))) for shard in (0, 1)] == [0, 1]


async def test_bad_bookings_are_refused(bar):
    with pytest.raises(Refusal, match="has passed"):
        await book(bar, "today", "11:00")
    with pytest.raises(Refusal, match="`ante`"):
        await book(bar, ante=-5)
    await book(bar, weekly=True)
    with pytest.raises(Refusal, match="Night 1 is already"):
        await book(bar, "2027-01-29")
    for hour in range(1, schedule.NIGHTS_A_SERVER):
        await book(bar, time=f"{hour}am")
    with pytest.raises(Refusal, match="which is the most"):
        await book(bar, "monday")
    await schedule.cancel(bar.context, bar.visit(), 1)
    await book(bar, "monday")
    assert len(await bar.read(nights.to_come)) == schedule.NIGHTS_A_SERVER
