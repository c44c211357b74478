from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.reading.times import read_day_and_time, read_moment
from bot.reading.zones import read_zone, suggest_zones, zone_name
from rules.refusal import Refusal

PARIS = ZoneInfo("Europe/Paris")
NOW = datetime(2027, 1, 15, 13, tzinfo=PARIS).timestamp()  # a Friday
JULY = datetime(2027, 7, 1, tzinfo=PARIS)

MOMENTS = {
    "01-15 13:10": ["10m", "10 min", "in 10 minutes", "۱۰m", "600s"],
    "01-15 14:00": ["an hour", "1h", "in an hour", "2pm", "14:00", "today at 2 p.m."],
    "01-15 14:30": ["1h 30m", "1h30m", "1.5 hours", "1,5h", "1 hour and 30 minutes"],
    "01-15 20:30": ["8:30pm", "20:30", "tonight 8:30", "8:30 tonight", "friday 20h30", "20.30"],
    "01-16 00:00": ["midnight", "tonight at midnight", "tomorrow 12am", "12 at night"],
    "01-16 00:30": ["tonight 12:30", "12:30 at night", "friday 12:30 at night"],
    "01-16 02:00": ["tonight 02:00", "tonight at 2am", "today 2 at night"],
    "01-16 06:00": ["6a", "tomorrow morning at 6"],
    "01-16 18:00": ["tomorrow at 6p", "sat 6 p", "sat 1800", "tomorrow afternoon at 6"],
    "01-17 18:00": ["the day after tomorrow at 6pm", "in 2 days at 6p"],
    "01-18 20:30": ["next monday 830pm", "monday next week at 2030"],
    "01-16 08:30": ["08:30", "8:30am", "sat 8h30", "tomorrow 8:30 in the morning"],
    "01-16 15:00": ["saturday 3pm", "3pm Saturday", "on Sat, at 15:00", "1d 2h", "sat 15"],
    "01-22 12:00": ["friday noon", "next friday 12 noon"],
    "03-14 20:30": ["14 march 2030", "march 14 2027 2030"],
    "03-14 20:00": ["2027-03-14 20:00", "14 march 8pm", "March 14th 8pm", "14/3 8pm", "3/14 20h"],
}


def test_moments_are_read_as_people_mean_them():
    for expected, forms in MOMENTS.items():
        for typed in forms:
            found = datetime.fromtimestamp(read_moment(typed, PARIS, NOW), PARIS)
            assert f"{found:%m-%d %H:%M}" == expected, typed
    assert read_moment("<t:1900000000:R>", PARIS, NOW) == 1_900_000_000


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("10", "`10m` or `10h`"),
        ("1h30", "`1h 30m` or `01:30`"),
        ("saturday 3", "`saturday 3am` or `saturday 3pm`"),
        ("saturday 8:30", "`saturday 8:30am` or `saturday 8:30pm`"),
        ("03/04 8pm", "`2027-03-04 20:00` or `2027-04-03 20:00`"),
        ("next saturday 8pm", "`2027-01-16 20:00` or `2027-01-23 20:00`"),
        ("saturday 1 at night", "`2027-01-16 01:00` or `2027-01-17 01:00`"),
        ("saturday 12", "`saturday 12pm` or `saturday midnight`"),
        ("tonight at 1", "`tonight 1am` or `tonight 1pm`"),
        ("2030", "`2030m` or `20:30`"),
        ("march 14 2027", "`march 14 2027 3pm`"),
        ("14/3 2027", "not a time"),
        ("saturday", "`saturday 3pm`"),
        *((typed, "not a time") for typed in ("", "soon", "25:00", "13pm", "31 feb 8pm", "`@x`")),
    ],
)
def test_a_moment_that_is_unclear_is_refused_with_the_choices(typed, says):
    with pytest.raises(Refusal, match=says):
        read_moment(typed, PARIS, NOW)


def test_a_day_and_a_time():
    for day, hour, expected, or_evening in [
        ("tues", "8 p.m.", "01-19 20:00", False),
        ("tonight", "20h30", "01-15 20:30", False),
        ("tonight", "8", "01-15 20:00", False),
        ("Thurs.", "8:30", "01-21 08:30", True),
        ("thursday", "08:30", "01-21 08:30", False),
        ("saturday", "2030", "01-16 20:30", False),
        ("saturday", "830", "01-16 08:30", True),
        ("saturday", "24:00", "01-17 00:00", False),
        ("1 feb", "۲۰:۰۰", "02-01 20:00", False),
    ]:
        found = read_day_and_time(day, hour, PARIS, NOW)
        assert (f"{found.at:%m-%d %H:%M}", found.or_evening) == (expected, or_evening), (day, hour)


def test_zones_are_those_that_people_mean():
    for hours, forms in {
        2: ["GMT+2", "utc +02:00", "+2", "Paris", "CEST", "münchen"],
        -5: ["GMT-5", "Chicago", "Houston"],
        -4: ["EST", "new york", "America/New_York", "Eastern"],
        1: ["London", "BST"],
        5.5: ["Mumbai", "UTC+5:30", "Calcutta"],
        -3: ["São Paulo", "Buenos Aires"],
        0: ["UTC", "GMT", "GMT+0"],
    }.items():
        for typed in forms:
            zone = ZoneInfo(read_zone(typed, NOW))
            assert JULY.astimezone(zone).utcoffset().total_seconds() == hours * 3_600, typed


def test_an_abbreviation_with_two_meanings_names_them():
    with pytest.raises(Refusal, match="`America/Chicago` or `Asia/Shanghai`"):
        read_zone("CST", NOW)


def test_every_suggestion_is_accepted_and_an_offset_keeps_its_sign():
    assert suggest_zones("GMT+2") == [("UTC+2", "Etc/GMT-2")] and zone_name("Etc/GMT+5") == "UTC-5"
    assert suggest_zones("mumb") == [("Mumbai · Asia/Kolkata", "Asia/Kolkata")]
    for _, zone in suggest_zones(""):
        assert ZoneInfo(read_zone(zone, NOW)).utcoffset(JULY) == ZoneInfo(zone).utcoffset(JULY)
