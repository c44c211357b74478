"""Times and zones. A `|` parts a day from a time. The second byte chooses the zone and the hour."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.reading import places, time_words, times, zones
from cogs.kit.voice import speaking, translate
from tests.bot.reading.test_times import MOMENTS
from tests.fuzz.typist import attempt, in_every_language, typed, vocabulary

LONGEST = 6_000
CLOCKS = [
    (ZoneInfo(zone), datetime.fromisoformat(at).replace(tzinfo=ZoneInfo(zone)).timestamp())
    for zone, at in {
        "Europe/Paris": "2027-01-15 13:00",
        "Europe/London": "2027-03-28 00:59",  # the clocks are about to skip
        "America/New_York": "2027-11-07 01:30",  # and to repeat
        "Pacific/Kiritimati": "2027-12-31 23:59",
        "Australia/Lord_Howe": "2028-02-29 00:00",
    }.items()
]


def seeds():
    texts = [each for forms in MOMENTS.values() for each in forms]
    texts += ["tues|8 p.m.", "1 feb|۲۰:۰۰", "sun 14 mar|830", "<t:1900000000:R>"]
    texts += ["GMT+2", "utc +05:30", "São Paulo", "America/New_York", "EST", "tonight 7am"]
    examples = in_every_language([time_words.MOMENTS, time_words.SPANS])
    return [b"\0\0" + text.encode() for text in texts] + [
        voice + b"\0" + text.encode() for voice, text in examples
    ]


def words():
    figures = ["9999-12-31", "0001-01-01", "99991231", "29/02", "2028", "24:00", "00", "99", "۸"]
    names = ", ".join(places.ABBREVIATIONS.values()).split(", ")
    spaced = [f" {word} " for word in vocabulary(time_words)]
    return [
        *spaced,
        *figures,
        *names,
        *places.ODD_OFFSETS,
        *"|:./-,+h²½①",
        "Etc/",
        "th",
        "sat 1 at night",
    ]


def read(data):
    voice, text = typed(data[:1] + data[2:])
    zone, now = CLOCKS[sum(data[1:2]) % len(CLOCKS)]
    day, _, hour = text.partition("|")
    with speaking(voice):
        moment = attempt(times.read_moment, text, zone, now, translate)
        span = attempt(times.read_span, text, translate)
        wall = attempt(times.read_day_and_time, day, hour, zone, now, translate)
        place = attempt(zones.read_zone, text, now)
    assert span is None or span >= 0
    assert wall is None or abs(times.instant(wall.at, zone) - now) < 700 * 86_400
    for name in filter(None, [place, *(each.zone for each in zones.suggest_zones(text)[:1])]):
        ZoneInfo(name)
    return (moment, span, wall, place) != (None,) * 4
