"""Days, times of day and lengths of time as people type them.

dateparser and dateutil were weighed for this. Both guess where text is ambiguous, as with `8` or
`03/04`, and a wrong guess here closes a pool at the wrong time.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.reading.vocabulary import Translate, folded, meanings, words_of
from rules.messages import Code, msg, msg_in
from rules.refusal import Refusal

MOST_DAYS_AHEAD = 366
WEEKDAYS = (
    msg_in("typed: a weekday", "monday, mon"),
    msg_in("typed: a weekday", "tuesday, tues, tue"),
    msg_in("typed: a weekday", "wednesday, weds, wed"),
    msg_in("typed: a weekday", "thursday, thurs, thur, thu"),
    msg_in("typed: a weekday", "friday, fri"),
    msg_in("typed: a weekday", "saturday, sat"),
    msg_in("typed: a weekday", "sunday, sun"),
)
NEAR_DAYS = {
    "today": msg_in("typed: a day", "today"),
    "tonight": msg_in("typed: a day", "tonight, this evening"),
    "tomorrow": msg_in("typed: a day", "tomorrow, tmrw"),
}
_MONTHS = (
    msg_in("typed: a month", "january, jan"),
    msg_in("typed: a month", "february, feb"),
    msg_in("typed: a month", "march, mar"),
    msg_in("typed: a month", "april, apr"),
    msg_in("typed: a month", "may"),
    msg_in("typed: a month", "june, jun"),
    msg_in("typed: a month", "july, jul"),
    msg_in("typed: a month", "august, aug"),
    msg_in("typed: a month", "september, sept, sep"),
    msg_in("typed: a month", "october, oct"),
    msg_in("typed: a month", "november, nov"),
    msg_in("typed: a month", "december, dec"),
)
_UNITS = {
    60: msg_in("typed: a length of time", "m, min, mins, minute, minutes"),
    3_600: msg_in("typed: a length of time", "h, hr, hrs, hour, hours"),
    86_400: msg_in("typed: a length of time", "d, day, days"),
    604_800: msg_in("typed: a length of time", "w, wk, week, weeks"),
    1: msg_in("typed: a length of time", "s, sec, secs, second, seconds"),
}
_CLOCK_WORDS = {
    "am": msg_in("typed: after a time before noon", "am, a.m., a.m, in the morning"),
    "pm": msg_in("typed: after a time past noon", "pm, p.m., p.m, in the evening"),
    "night": msg_in("typed: after a time at night", "at night"),
    "12:00": msg_in("typed: a time of day", "noon, midday"),
    "00:00": msg_in("typed: a time of day", "midnight"),
}
_FILLERS = msg_in("typed: words to skip in a time", "at, on, this, in, and, of, the, o'clock")
"""In every language, the first and the last of these show that a time of day is meant."""
_ONE = msg_in("typed: as in 'an hour'", "a, an, one")

_LONGEST = 80
_DAWN = 6
_TIME = re.compile(r"([0-9]{1,2})(?:(?:[:.]| ?h ?)([0-5][0-9]))? ?(h)? ?(am|pm|evening|night)?")
_SPAN = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,2})?) ?([^0-9 ]+) ?")
_NUMERIC_DATE = re.compile(r"([0-9]{1,2})[./-]([0-9]{1,2})\.?(?:[./-]([0-9]{4}))?")
_DAY_NUMBER = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th|er|o|\.)?")
_DISCORD_TIME = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>")


class WallTime(NamedTuple):
    at: datetime
    """By the server's clocks, with no zone."""
    or_evening: bool = False
    """It was read as morning, as `8:30` is, but the evening may have been meant."""


class _Clock(NamedTuple):
    at: time
    or_evening: bool


def instant(wall_time: datetime, zone: ZoneInfo) -> float:
    """A time that the clocks skip falls as late as they jump. One that they repeat is the first."""
    return wall_time.replace(tzinfo=zone).timestamp()


def read_day_and_time(
    day: str, hour: str, zone: ZoneInfo, now: float, translate: Translate = str
) -> WallTime:
    """A weekday means the next one on which that time is still to come."""
    reader = _Reader(zone, now, translate)
    if (clock := reader.clock(reader.tidy(hour), reader.tidy(day))) is None:
        raise Refusal(
            msg("`time` must be a time of day, such as `20:00` or `8:30pm`."), code="bad-time"
        )
    if (found := reader.on(reader.tidy(day), clock.at)) is None:
        raise Refusal(
            msg(
                "`day` must be a weekday, `today`, `tomorrow` or a date such as {date}.",
                date=Code(reader.today),
            ),
            code="bad-day",
        )
    return WallTime(found, clock.or_evening)


def read_span(typed: str, translate: Translate = str) -> int:
    """In seconds. Such as `10m` or `2 hours`."""
    reader = _Reader(ZoneInfo("UTC"), 0, translate)
    text = reader.tidy(typed)
    if text.isdigit():
        raise _either(f"{text}m", f"{text}h")
    if (seconds := reader.span(text)) is None:
        raise Refusal(
            msg("That is not a length of time. Type one such as `10m`, `2 hours` or `1 day`."),
            code="not-a-span",
        )
    return seconds


def read_moment(typed: str, zone: ZoneInfo, now: float, translate: Translate = str) -> float:
    """Such as `10m`, `2 hours`, `8pm` or `saturday 3pm`. It may have passed."""
    reader = _Reader(zone, now, translate)
    text = reader.tidy(typed)
    if stamp := _DISCORD_TIME.fullmatch(text):
        return int(stamp[1])
    if not reader.says_at(typed):
        if text.isdigit():
            raise _either(f"{text}m", f"{text}h")
        if both := re.fullmatch(rf"([0-9]{{1,2}}) ?(?:{reader.hours}) ?([0-5][0-9])", text):
            raise _either(f"{both[1]}h {both[2]}m", f"{both[1]:0>2}:{both[2]}")
        # In much of the world, 20h is how eight in the evening is written.
        if reader.is_translated and (late := re.fullmatch("(1[3-9]|2[0-3]) ?h", folded(typed))):
            raise _either(f"{late[1]}h 0m", f"{late[1]}:00")
        if (seconds := reader.span(text)) is not None:
            return now + seconds
    words = text.split()
    if words[1:] and words[0].isdigit() and reader.is_day(text):
        raise _needs_a_time(text)  # or the Spanish "14 mar" would be Tuesday at 14:00
    for cut in range(len(words) + 1):
        first, second = " ".join(words[:cut]), " ".join(words[cut:])
        for day, hour in ((first, second), (second, first)):
            if reader.is_day(day) and (clock := reader.clock(hour, day)):
                if clock.or_evening:
                    raise _either(*(f"{day} {hour}{half}".strip() for half in ("am", "pm")))
                found = reader.on(day, clock.at) if day else reader.next_at(clock.at)
                assert found
                return instant(found, zone)
    if text and reader.is_day(text):
        raise _needs_a_time(text)
    raise Refusal(
        msg("That is not a time. Type one such as `10m`, `2 hours`, `8pm` or `saturday 3pm`."),
        code="not-a-moment",
    )


class _Reader:
    def __init__(self, zone: ZoneInfo, now: float, translate: Translate) -> None:
        self._zone, self._now, self._translate = zone, now, translate
        self.today = datetime.fromtimestamp(now, zone).date()
        self._weekdays = meanings(dict(enumerate(WEEKDAYS)), translate)
        self._months = meanings(dict(enumerate(_MONTHS, 1)), translate)
        self._units = meanings(_UNITS, translate)
        self.hours = _any_of(word for word, seconds in self._units.items() if seconds == 3_600)
        self.is_translated = words_of(translate(_FILLERS)) != words_of(_FILLERS)

    def says_at(self, typed: str) -> bool:
        """The French "à 20h" is a time of day, and "dans 20h" is a length of time."""
        lists = words_of(_FILLERS), words_of(self._translate(_FILLERS))
        marks = _any_of(words[end] for words in lists for end in (0, -1))
        return bool(re.search(_as_words(marks), folded(typed[:_LONGEST])))

    def tidy(self, typed: str) -> str:
        """With the words for days and times in English, and those that say nothing left out."""
        known = meanings({"": _FILLERS, "1": _ONE, **NEAR_DAYS, **_CLOCK_WORDS}, self._translate)
        # Kept whole, because the Persian for Sunday is "one Saturday".
        known |= {name: name for name in self._weekdays}
        text = re.sub(r",(?![0-9])|(?<![0-9]),", " ", folded(typed[:_LONGEST]))

        def in_english(found: re.Match[str]) -> str:
            word, before, is_last = found[0], text[: found.start()], found.end() == len(text)
            # "am" is also German for "on", and "a" is "at" in three languages.
            if word == "am" and re.search(r"[0-9] ?h? ?$" if is_last else "[0-9]$", before):
                return "am"
            if known[word] == "pm" and re.sub("[. ]", "", word) != "pm":
                return "evening"
            return known[word]

        return " ".join(re.sub(_as_words(_any_of(known)), in_english, text).split())

    def span(self, text: str) -> int | None:
        units = self._units
        parts = [(size, unit.rstrip(".")) for size, unit in _SPAN.findall(text)]
        if not parts or _SPAN.sub("", text) or any(unit not in units for _, unit in parts):
            return None
        return int(sum(Fraction(size.replace(",", ".")) * units[unit] for size, unit in parts))

    def clock(self, text: str, day: str) -> _Clock | None:
        text = self._in_figures(text)
        if (found := _TIME.fullmatch(text)) is None:
            return None
        hour, minute, half = int(found[1]), int(found[2] or 0), found[4]
        by_24_hours = "h" in text or found[1].startswith("0")
        if day == "tonight" and 1 <= hour <= 11 and not found[1].startswith("0"):
            half = half or "pm"
        if half == "night" and 1 <= hour < _DAWN:
            half = "am"
        if half in ("evening", "night"):
            if hour == 12:
                raise _either(f"00:{minute:02}", f"12:{minute:02}")
            half = "pm" if hour < 12 else None
        if half:
            if not 1 <= hour <= 12:
                return None
            return _Clock(time(hour % 12 + 12 * (half == "pm"), minute), False)
        if not (found[2] or by_24_hours) and 1 <= hour <= 12:
            raise _either(f"{hour}am", f"{hour}pm")
        if hour > 23:
            return None
        return _Clock(time(hour, minute), hour < 12 and not by_24_hours)

    def _in_figures(self, clock: str) -> str:
        """Without the word for "hour", and with the half of the day last."""
        clock = re.sub(r"^(am|evening|night) (.+)", r"\2 \1", clock)
        hours = _as_words(rf"(?!h\b)(?:{self.hours})")
        clock = re.sub(rf"(?<=[0-9]) ?{hours} (?=[0-9])", ":", clock)
        return " ".join(re.sub(hours, "", clock).split())

    def is_day(self, text: str) -> bool:
        return not text or self.on(text, time()) is not None

    def on(self, day: str, clock: time) -> datetime | None:
        if (weekday := self._weekdays.get(day.rstrip("."))) is not None:
            ahead = timedelta((weekday - self.today.weekday()) % 7)
            return self._to_come(datetime.combine(self.today + ahead, clock), days=7)
        if day in NEAR_DAYS:
            is_tomorrow = day == "tomorrow" or (day == "tonight" and clock.hour < 12)
            return datetime.combine(self.today + timedelta(is_tomorrow), clock)
        if (found := self._date(day) or self._date_after_its_weekday(day)) is None:
            return None
        if not 0 <= (found - self.today).days <= MOST_DAYS_AHEAD:
            raise Refusal(
                msg(
                    "`day` must be within a year from today, which is {today} in this server.",
                    today=Code(self.today),
                ),
                code="day-out-of-range",
            )
        return datetime.combine(found, clock)

    def next_at(self, clock: time) -> datetime:
        return self._to_come(datetime.combine(self.today, clock), days=1)

    def _to_come(self, found: datetime, days: int) -> datetime:
        return found if instant(found, self._zone) > self._now else found + timedelta(days)

    def _date(self, text: str) -> date | None:
        with suppress(ValueError):
            return date.fromisoformat(text)
        if numeric := _NUMERIC_DATE.fullmatch(text):
            one, other, year = int(numeric[1]), int(numeric[2]), numeric[3]
            dates = {self._dated(year, one, other), self._dated(year, other, one)} - {None}
            if len(dates) > 1:
                raise _either(*sorted(map(str, dates)))
            return next(iter(dates), None)
        words = text.split()
        year = words.pop() if words[2:] and re.fullmatch("[0-9]{4}", words[-1]) else None
        if len(words) != 2 or words[0].rstrip(".") in self._weekdays:
            return None  # the Spanish "mar 14" is a Tuesday, and "14 mar" is in March
        for number, name in (words, words[::-1]):
            if (day := _DAY_NUMBER.fullmatch(number)) and name.rstrip(".") in self._months:
                return self._dated(year, self._months[name.rstrip(".")], int(day[1]))
        return None

    def _date_after_its_weekday(self, text: str) -> date | None:
        name, _, rest = text.partition(" ")
        weekday = self._weekdays.get(name.rstrip("."))
        found = None if weekday is None else self._date(rest)
        return found if found and found.weekday() == weekday else None

    def _dated(self, year: str | None, month: int, day: int) -> date | None:
        """Without a year, the next such date."""
        passed = (month, day) < (self.today.month, self.today.day)
        with suppress(ValueError):
            return date(int(year or self.today.year + passed), month, day)
        return None


def _any_of(phrases: Iterable[str]) -> str:
    """A pattern that tries the longest first."""
    return "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))


def _as_words(pattern: str) -> str:
    """They may be joined to a number, as in `8pm` or the Basque `20:00etan`."""
    return rf"(?<![^\W\d])(?:{pattern})(?![\w'])"


def _needs_a_time(day: str) -> Refusal:
    return Refusal(
        msg("Give a time of day as well, as in {example}.", example=Code(f"{day} 3pm")),
        code="day-without-time",
    )


def _either(one: str, other: str) -> Refusal:
    return Refusal(
        msg(
            "That could mean {one} or {other}. Type the one that you mean.",
            one=Code(one),
            other=Code(other),
        ),
        code="ambiguous-time",
    )
