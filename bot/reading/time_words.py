"""The words in which days and times are typed. Each catalogue has its own."""

from bot.reading.vocabulary import Translate, meanings
from rules.text.messages import msg_in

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
    "overmorrow": msg_in("typed: a day", "the day after tomorrow, day after tomorrow"),
}
MONTHS = (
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
UNITS = {
    60: msg_in("typed: a length of time", "m, min, mins, minute, minutes"),
    3_600: msg_in("typed: a length of time", "h, hr, hrs, hour, hours"),
    86_400: msg_in("typed: a length of time", "d, day, days"),
    604_800: msg_in("typed: a length of time", "w, wk, week, weeks"),
    1: msg_in("typed: a length of time", "s, sec, secs, second, seconds"),
}
CLOCK_WORDS = {
    "am": msg_in("typed: after a time before noon", "am, a.m., a.m, in the morning, morning"),
    "pm": msg_in(
        "typed: after a time past noon",
        "pm, p.m., p.m, in the evening, in the afternoon, afternoon",
    ),
    "night": msg_in("typed: after a time at night", "at night"),
    "12:00": msg_in("typed: a time of day", "noon, midday"),
    "24:00": msg_in("typed: a time of day", "midnight"),
}
FILLERS = msg_in("typed: words to skip in a time", "at, on, this, in, and, of, the, o'clock")
"""In every language, the first and the last of these show that a time of day is meant."""
ONE = msg_in("typed: as in 'an hour'", "a, an, one")
NEXT = msg_in("typed: as in 'next saturday'", "next, coming")

MOMENTS = msg_in("typed: examples of when something happens", "10m, 2 hours, 8pm, saturday 3pm")
SPANS = msg_in("typed: examples of a length of time", "10m, 2 hours, 1 day")
DAYS = msg_in("typed: examples of a day", "today, tomorrow, saturday, 14 march")
CLOCKS = msg_in("typed: examples of a time of day", "20:00, 8:30pm")


def calendar_words(translate: Translate) -> tuple[list[str], list[str]]:
    """The names of days and months, and the small words that go with them and with a time."""
    names = meanings(dict(enumerate((*WEEKDAYS, *NEAR_DAYS.values(), *MONTHS))), translate)
    return [*names], [*meanings({"": FILLERS, **CLOCK_WORDS}, translate)]
