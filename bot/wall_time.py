"""Days and times as people type them, and as a server's clocks show them."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from rules.messages import msg
from rules.refusal import Refusal

WEEK = timedelta(weeks=1)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
NEAR_DAYS = ("today", "tomorrow")
MOST_DAYS_AHEAD = 366

_TIME = re.compile(r"([0-9]{1,2})(?:[:.]([0-5][0-9]))? ?([ap]m)?")


def instant(wall_time: datetime, zone: ZoneInfo) -> float:
    """A time that the clocks skip falls as late as they jump. One that they repeat is the first."""
    return wall_time.replace(tzinfo=zone).timestamp()


def parse(day: str, hour: str, zone: ZoneInfo, now: float) -> datetime:
    """A weekday means the next one on which that time is still to come."""
    today, clock = datetime.fromtimestamp(now, zone).date(), _time(hour)
    day = day.strip().lower()
    for index, weekday in enumerate(WEEKDAYS):
        if day in (weekday, weekday[:3]):
            found = datetime.combine(today + timedelta((index - today.weekday()) % 7), clock)
            return found if instant(found, zone) > now else found + WEEK
    return datetime.combine(_date(day, today), clock)


def _date(day: str, today: date) -> date:
    if day in NEAR_DAYS:
        return today + timedelta(NEAR_DAYS.index(day))
    try:
        found = date.fromisoformat(day)
    except ValueError:
        raise Refusal(
            msg(
                "`day` must be a weekday, `today`, `tomorrow` or a date such as `{today}`.",
                today=today,
            ),
            code="bad-day",
        ) from None
    if not 0 <= (found - today).days <= MOST_DAYS_AHEAD:
        raise Refusal(
            msg(
                "`day` must be within a year from today, which is `{today}` in this server.",
                today=today,
            ),
            code="day-out-of-range",
        )
    return found


def _time(typed: str) -> time:
    if match := _TIME.fullmatch(typed.strip().lower()):
        hour, minute, half = int(match[1]), match[2], match[3]
        if half and 1 <= hour <= 12:
            return time(hour % 12 + (12 if half == "pm" else 0), int(minute or 0))
        # A bare "8" could be morning or evening.
        if minute and not half:
            with suppress(ValueError):
                return time(hour, int(minute))
    raise Refusal(
        msg("`time` must be a time of day, such as `20:00` or `8:30pm`."), code="bad-time"
    )
