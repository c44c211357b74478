"""What finishing the daily box pays."""

from enum import StrEnum
from typing import NamedTuple

FULL_STREAK = 10


class Shortfall(StrEnum):
    """Why less was paid than the streak is worth. The values are stored."""

    OFF = "off"
    BARRED = "barred"
    NEW_ACCOUNT = "new-account"
    CEILING = "ceiling"


class Pay(NamedTuple):
    amount: int
    shortfall: Shortfall | None = None


def pay_for(streak: int, daily_amount: int) -> int:
    return daily_amount * min(streak, FULL_STREAK) // FULL_STREAK
