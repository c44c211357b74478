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

from bot.reading.time_words import (
    CLOCK_WORDS,
    CLOCKS,
    DAYS,
    FILLERS,
    MOMENTS,
    MONTHS,
    NEAR_DAYS,
    NEXT,
    ONE,
    SPANS,
    UNITS,
    WEEKDAYS,
)
from bot.reading.vocabulary import Translate, folded, meanings, words_of
from rules.refusal import Refusal
from rules.text.messages import Code, Listed, msg
from rules.text.typed import plain

MOST_DAYS_AHEAD = 366
_LONGEST = 80
_DAWN = 6
_FRIDAY = 4
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "overmorrow": 2}
_TIME = re.compile(r"([0-9]{1,2})(?:(?:[:.]| ?h ?)?([0-5][0-9]))? ?(h)? ?(am|pm|evening|night)?")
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
    hour: int
    """It is 24 for the midnight that ends a day."""
    minute: int = 0
    or_evening: bool = False
    at_night: bool = False
    """In the small hours, which may be those before the day that is named or those after it."""

    def on(self, day: date) -> datetime:
        return datetime.combine(day, time()) + timedelta(hours=self.hour, minutes=self.minute)


def instant(wall_time: datetime, zone: ZoneInfo) -> float:
    """A time that the clocks skip falls as late as they jump. One that they repeat is the first."""
    return wall_time.replace(tzinfo=zone).timestamp()


def read_day_and_time(
    day: str, hour: str, zone: ZoneInfo, now: float, translate: Translate = str
) -> WallTime:
    """A weekday means the next one on which that time is still to come."""
    reader = _Reader(zone, now, translate)
    day = reader.tidy(day)
    if not (clocks := reader.clocks(reader.tidy(hour), day)):
        raise Refusal(
            msg("`time` must be a time of day, such as {times}.", times=reader.examples(CLOCKS)),
            code="bad-time",
        )
    if not (day and reader.is_day(day)):
        raise Refusal(
            msg("`day` must be a day, such as {days}.", days=reader.examples(DAYS)), code="bad-day"
        )
    if clocks[1:]:
        raise either(*map(reader.say_clock, clocks))
    return WallTime(reader.on_one_day(day, clocks[0]), clocks[0].or_evening)


def read_span(typed: str, translate: Translate = str) -> int:
    """In seconds. Such as `10m` or `2 hours`."""
    reader = _Reader(ZoneInfo("UTC"), 0, translate)
    text = reader.tidy(typed)
    if text.isdigit():
        raise either(reader.say_span(text, 60), reader.say_span(text, 3_600))
    if (seconds := reader.span(text)) is None:
        raise Refusal(
            msg(
                "That is not a length of time. Type one such as {lengths}.",
                lengths=reader.examples(SPANS),
            ),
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
        reader.check_span_or_clock(text, typed)
        if (seconds := reader.span(text)) is not None:
            return now + seconds
    words = text.split()
    # The Spanish "14 mar" is not Tuesday at 14:00, and "march 14 2027" is not at 20:27.
    may_be_a_date = words[1:] and (words[0].isdigit() or reader.is_year(words[-1]))
    for cut in range(0 if may_be_a_date and reader.is_day(text) else len(words) + 1):
        first, second = " ".join(words[:cut]), " ".join(words[cut:])
        for day, hour in ((first, second), (second, first)):
            if reader.is_year(hour) and re.search("[0-9]", day):
                continue
            if reader.is_day(day) and (clocks := reader.clocks(hour, day)):
                return instant(reader.only_meaning(day, clocks), zone)
    if text and reader.is_day(text):
        example = Code(f"{plain(typed[:_LONGEST]).strip()} {reader.say_clock(_Clock(15))}")
        raise Refusal(
            msg("Give a time of day as well, as in {example}.", example=example),
            code="day-without-time",
        )
    raise Refusal(
        msg("That is not a time. Type one such as {times}.", times=reader.examples(MOMENTS)),
        code="not-a-moment",
    )


class _Reader:
    def __init__(self, zone: ZoneInfo, now: float, translate: Translate) -> None:
        self._zone, self._now, self._translate = zone, now, translate
        self.today = datetime.fromtimestamp(now, zone).date()
        self._weekdays = meanings(dict(enumerate(WEEKDAYS)), translate)
        self._months = meanings(dict(enumerate(MONTHS, 1)), translate)
        self._units = meanings(UNITS, translate)
        self.hours = _any_of(word for word, seconds in self._units.items() if seconds == 3_600)
        self.is_translated = words_of(translate(FILLERS)) != words_of(FILLERS)

    def says_at(self, typed: str) -> bool:
        """The French "à 20h" is a time of day, and "dans 20h" is a length of time."""
        lists = words_of(FILLERS), words_of(self._translate(FILLERS))
        marks = _any_of(words[end] for words in lists for end in (0, -1))
        return bool(re.search(_as_words(marks), folded(typed[:_LONGEST])))

    def tidy(self, typed: str) -> str:
        """With the words for days and times in English, and those that say nothing left out."""
        words = {"": FILLERS, "1": ONE, "next": NEXT, **NEAR_DAYS, **CLOCK_WORDS}
        known = meanings(words, self._translate)
        # Kept whole, because the Persian for Sunday is "one Saturday".
        known |= {name: name for name in self._weekdays}
        text = re.sub(r",(?![0-9])|(?<![0-9]),", " ", folded(typed[:_LONGEST]))
        text = re.sub(r"(?<=[0-9])(a| ?p)(?![\w.])", r"\1m", text)

        def in_english(found: re.Match[str]) -> str:
            word, before, is_last = found[0], text[: found.start()], found.end() == len(text)
            # "am" is also German for "on", and "a" is "at" in three languages.
            if word == "am" and re.search(r"[0-9] ?h? ?$" if is_last else "[0-9]$", before):
                return "am"
            if known[word] == "pm" and re.sub("[. ]", "", word) != "pm":
                return "evening"
            return known[word]

        return " ".join(re.sub(_as_words(_any_of(known)), in_english, text).split())

    def check_span_or_clock(self, text: str, typed: str) -> None:
        """Refuses what could be either a length of time or a time of day."""
        if both := re.fullmatch(rf"([01][0-9]|2[0-3])([0-5][0-9]) ?({self.hours})?", text):
            minutes = int(both[1] + both[2]) * (60 if both[3] else 1)
            raise either(self.say_span(minutes, 60), f"{both[1]}:{both[2]}")
        if text.isdigit():
            raise either(self.say_span(text, 60), self.say_span(text, 3_600))
        if both := re.fullmatch(rf"([0-9]{{1,2}}) ?(?:{self.hours}) ?([0-5][0-9])", text):
            span = f"{self.say_span(both[1], 3_600)} {self.say_span(both[2], 60)}"
            raise either(span, f"{both[1]:0>2}:{both[2]}")
        # In much of the world, 20h is how eight in the evening is written.
        if self.is_translated and (late := re.fullmatch("(1[3-9]|2[0-3]) ?h", folded(typed))):
            raise either(self.say_span(late[1], 3_600), f"{late[1]}:00")

    def span(self, text: str) -> int | None:
        units, text = self._units, text.removeprefix("next ").removesuffix(" next")
        parts = [(size, unit.rstrip(".")) for size, unit in _SPAN.findall(text)]
        if not parts or _SPAN.sub("", text) or any(unit not in units for _, unit in parts):
            return None
        return int(sum(Fraction(size.replace(",", ".")) * units[unit] for size, unit in parts))

    def clocks(self, text: str, day: str) -> list[_Clock]:
        """Each time that it could mean."""
        text = self._in_figures(text)
        if (found := _TIME.fullmatch(text)) is None:
            return []
        hour, minute, half = int(found[1]), int(found[2] or 0), found[4]
        morning, evening = _Clock(hour % 12, minute), _Clock(hour % 12 + 12, minute)
        if half in ("am", "pm"):
            return [morning if half == "am" else evening] if 1 <= hour <= 12 else []
        if not 1 <= hour <= 12:
            at_night = hour == 0 and half is not None
            return [_Clock(hour, minute, at_night=at_night)] if hour <= 24 else []
        by_24_hours = "h" in text.replace("night", "") or found[1].startswith("0")
        if half == "night" or (day == "tonight" and not half):
            if hour == 12:
                return [_Clock(24, minute)]
            if hour >= _DAWN or not (half or by_24_hours or hour < _DAWN - 1):
                return [evening]
            # In some languages the word for tonight covers the afternoon.
            return [morning._replace(at_night=True), *([] if half or by_24_hours else [evening])]
        if half:
            return [evening, _Clock(24, minute)] if hour == 12 else [evening]
        if found[2] or by_24_hours:
            return [_Clock(hour, minute, or_evening=hour < 12 and not by_24_hours)]
        return [evening, _Clock(24)] if hour == 12 else [morning, evening]

    def _in_figures(self, clock: str) -> str:
        """Without the word for "hour", and with the half of the day last."""
        clock = re.sub(r"^(am|evening|night) (.+)", r"\2 \1", clock)
        hours = _as_words(rf"(?!h\b)(?:{self.hours})")
        clock = re.sub(rf"(?<=[0-9]) ?{hours} (?=[0-9])", ":", clock)
        clock = " ".join(re.sub(hours, "", clock).split())
        return re.sub("^12(?::00)? (?=12:00|24:00)", "", clock)  # as in "12 noon"

    def is_year(self, text: str) -> bool:
        return text in (str(self.today.year + ahead) for ahead in (-1, 0, 1))

    def is_day(self, text: str) -> bool:
        return bool(self._on(text, _Clock(0)))

    def only_meaning(self, day: str, clocks: list[_Clock]) -> datetime:
        if clocks[0].or_evening:
            clocks = [clocks[0], _Clock(clocks[0].hour + 12, clocks[0].minute)]
        if clocks[1:]:
            named = self._say_day(day)
            raise either(*(f"{named} {self.say_clock(clock)}".strip() for clock in clocks))
        return self.on_one_day(day, clocks[0])

    def on_one_day(self, day: str, clock: _Clock) -> datetime:
        found = self._on(day, clock)
        if found[1:]:
            raise either(*(f"{each:%Y-%m-%d %H:%M}" for each in found))
        return found[0]

    def _on(self, day: str, clock: _Clock) -> list[datetime]:
        """Each moment that it could mean. With no day, it is when the clocks next show it."""
        is_tonight = day == "tonight" or (day == "today" and clock.at_night)
        if not day or (is_tonight and clock.hour < _DAWN):
            return [self._to_come(clock.on(self.today), days=1)]
        if day == "tonight" and clock.hour < 12:
            return [clock.on(self.today + timedelta(1))]
        found = [clock.on(each) for each in self._dates(day)]
        if clock.at_night and len(found) == 1:
            found.append(found[0] + timedelta(1))
        if day.rstrip(".") in self._weekdays:
            return sorted(self._to_come(each, days=7) for each in found)
        return found

    def _dates(self, day: str) -> list[date]:
        if day in _DAYS_AHEAD:
            return [self.today + timedelta(_DAYS_AHEAD[day])]
        ahead = re.fullmatch("([0-9]{1,2}) ?([^0-9 ]+)(?: next)?", day)
        if ahead and (unit := self._units.get(ahead[2], 0)) >= 86_400:
            return [self.today + timedelta(seconds=int(ahead[1]) * unit)]
        words, today = day.split(), self.today.weekday()
        if is_next := "next" in words:
            day = " ".join(w for w in words if w != "next" and self._units.get(w) != 604_800)
        if (weekday := self._weekdays.get(day.rstrip("."))) is not None:
            first = self.today + timedelta((weekday - today) % 7)
            # To some "next" is the coming one, and to others next week's, wherever weeks begin.
            if not is_next or weekday < today <= _FRIDAY:
                return [first]
            return [first + timedelta(7)] if weekday == today else [first, first + timedelta(7)]
        found = self._written_dates(day) or self._dates_after_their_weekday(day)
        if found and not any(0 <= (each - self.today).days <= MOST_DAYS_AHEAD for each in found):
            raise Refusal(
                msg(
                    "`day` must be within a year from today, which is {today} in this server.",
                    today=Code(self.today),
                ),
                code="day-out-of-range",
            )
        return found

    def _to_come(self, found: datetime, days: int) -> datetime:
        return found if instant(found, self._zone) > self._now else found + timedelta(days)

    def _written_dates(self, text: str) -> list[date]:
        with suppress(ValueError):
            return [date.fromisoformat(text)]
        if numeric := _NUMERIC_DATE.fullmatch(text):
            one, other, year = int(numeric[1]), int(numeric[2]), numeric[3]
            return sorted({*self._dated(year, one, other), *self._dated(year, other, one)})
        words = text.split()
        year = words.pop() if words[2:] and self.is_year(words[-1]) else None
        if len(words) != 2 or words[0].rstrip(".") in self._weekdays:
            return []  # the Spanish "mar 14" is a Tuesday, and "14 mar" is in March
        for number, name in (words, words[::-1]):
            if (day := _DAY_NUMBER.fullmatch(number)) and name.rstrip(".") in self._months:
                return self._dated(year, self._months[name.rstrip(".")], int(day[1]))
        return []

    def _dates_after_their_weekday(self, text: str) -> list[date]:
        name, _, rest = text.partition(" ")
        weekday = self._weekdays.get(name.rstrip("."))
        return [each for each in self._written_dates(rest) if each.weekday() == weekday]

    def _dated(self, year: str | None, month: int, day: int) -> list[date]:
        """Without a year, the next such date."""
        passed = (month, day) < (self.today.month, self.today.day)
        with suppress(ValueError):
            return [date(int(year or self.today.year + passed), month, day)]
        return []

    def examples(self, listed: str) -> str:
        return Listed(map(Code, self._names(listed)), "or")

    def say_clock(self, clock: _Clock) -> str:
        """As the typist would write it. So are the next two, and each can be read back."""
        if (clock.hour, clock.minute) == (24, 0):
            return self._names(CLOCK_WORDS["24:00"])[0]
        if self.is_translated or clock.hour == 24:
            return f"{clock.hour:02}:{clock.minute:02}"
        minutes = f":{clock.minute:02}" if clock.minute else ""
        return f"{clock.hour % 12 or 12}{minutes}{'am' if clock.hour < 12 else 'pm'}"

    def say_span(self, count: object, seconds: int) -> str:
        unit = self._names(UNITS[seconds])[0]
        return f"{count} {unit}" if unit[1:] else f"{count}{unit}"

    def _say_day(self, day: str) -> str:
        if (weekday := self._weekdays.get(day.rstrip("."))) is not None:
            return self._names(WEEKDAYS[weekday])[0]
        if day in NEAR_DAYS:
            return self._names(NEAR_DAYS[day])[0]
        if (dates := self._dates(day))[1:]:
            raise either(*map(str, dates))
        return str(dates[0]) if dates else ""

    def _names(self, listed: str) -> list[str]:
        return [name.strip() for name in re.split("[,،]", self._translate(listed))]


def _any_of(phrases: Iterable[str]) -> str:
    """A pattern that tries the longest first."""
    return "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))


def _as_words(pattern: str) -> str:
    """They may be joined to a number, as in `8pm` or the Basque `20:00etan`."""
    return rf"(?<![^\W\d])(?:{pattern})(?![\w'])"


def either(one: str, other: str) -> Refusal:
    return Refusal(
        msg(
            "That could mean {one} or {other}. Type the one that you mean.",
            one=Code(one),
            other=Code(other),
        ),
        code="ambiguous-time",
    )
