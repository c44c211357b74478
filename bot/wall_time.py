"""Days and times as a server's clocks show them."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.reading.times import MOST_DAYS_AHEAD, instant, read_day_and_time

__all__ = ["MOST_DAYS_AHEAD", "NEAR_DAYS", "WEEK", "WEEKDAYS", "instant", "parse"]

WEEK = timedelta(weeks=1)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
NEAR_DAYS = ("today", "tomorrow")


def parse(day: str, hour: str, zone: ZoneInfo, now: float) -> datetime:
    """A weekday means the next one on which that time is still to come."""
    return read_day_and_time(day, hour, zone, now).at
