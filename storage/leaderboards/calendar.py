"""Which day, week, month and season it is in a server."""

from datetime import date, datetime
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from storage.database import Row, Transaction

MOST_DAYS_BETWEEN_ZONES = 2

_LAST_RESULT = "FROM results WHERE server_id = ? ORDER BY serial DESC LIMIT 1"
_LAST_CREDITS_DAY = "SELECT day FROM credits WHERE server_id = ? ORDER BY number DESC LIMIT 1"
LATEST = (
    f"(SELECT serial {_LAST_RESULT}), (SELECT day {_LAST_RESULT}), ({_LAST_CREDITS_DAY}), "
    "(SELECT MAX(number) FROM seasons WHERE server_id = ?)"
)
"""Four columns. Each placeholder is the server."""
NOW = f"""
    COALESCE((SELECT serial {_LAST_RESULT}), 0),
    (SELECT COALESCE(MAX(number), 0) + 1 FROM seasons WHERE server_id = ?),
    (
        SELECT COALESCE(MAX(day), ?) FROM (
            SELECT (SELECT day {_LAST_RESULT}) AS day UNION ALL SELECT ({_LAST_CREDITS_DAY})
        ) AS latest WHERE day BETWEEN ? AND ?
    )
"""
"""Today's games, season and day, for a write that reads nothing first. It takes `for_now`."""


class Span(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    SEASON = "season"
    EVER = "ever"


class Today(NamedTuple):
    day: int
    season: int
    games: int
    """How many have settled, in all seasons."""

    def period(self, span: Span) -> int:
        return periods(self.day, self.season)[span]


@lru_cache(maxsize=1024)
def periods(day: int, season: int) -> dict[Span, int]:
    """A day, a week from Monday and a month are each known by the ordinal of their first day."""
    when = date.fromordinal(day)
    return {
        Span.DAY: day,
        Span.WEEK: week_of(day),
        Span.MONTH: day - when.day + 1,
        Span.SEASON: season,
        Span.EVER: 0,
    }


def week_of(day: int) -> int:
    return day - date.fromordinal(day).weekday()


def period_last_week(span: Span, period: int) -> int | None:
    """The period with which a board's movement since last week is measured."""
    return {Span.DAY: None, Span.WEEK: period - 7}.get(span, period)


async def today(tx: Transaction, server: int, zone: ZoneInfo, now: float) -> Today:
    (latest,) = await tx.rows(f"SELECT {LATEST}", *(server,) * LATEST.count("?"))
    return today_after(latest, zone, now)


def for_now(server: int, zone: ZoneInfo, now: float) -> Row:
    day = datetime.fromtimestamp(now, zone).toordinal()
    return server, server, day, server, server, day, day + MOST_DAYS_BETWEEN_ZONES


def today_after(latest: Row, zone: ZoneInfo, now: float) -> Today:
    """For a statement that has read `LATEST` along with other things."""
    games, game_day, credit_day, seasons = latest
    last_day = max(game_day or 0, credit_day or 0)
    day = datetime.fromtimestamp(now, zone).toordinal()
    # A move to a zone that is still in yesterday lengthens today, and brings no day back.
    if day < last_day <= day + MOST_DAYS_BETWEEN_ZONES:
        day = last_day
    return Today(day, (seasons or 0) + 1, games or 0)
