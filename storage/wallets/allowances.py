"""How much a player has claimed, given or used of a limit in their present day."""

from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple
from zoneinfo import ZoneInfo

from rules.tokens import Reason
from storage.database import Transaction


class Limit(StrEnum):
    """Daily limits whose use is carried over an erasure. The values are stored."""

    STAKE = "new-account-stake"
    HOUSE_CAP = "house-cap"
    DAILY_BOX = "daily-box"


class Allowance(NamedTuple):
    used: int
    at: float
    time_zone: str
    """The server's, at that time."""

    def ends_at(self, zone: ZoneInfo) -> float:
        """The next midnight. After a change of zone, the day must be over by both calendars."""
        then = ZoneInfo(self.time_zone)
        day_then, day_here = day_of(self.at, then), day_of(self.at, zone)
        return max(_end_of(day_then, then), _end_of(max(day_then, day_here), zone))


def day_of(moment: float, zone: ZoneInfo) -> date:
    return datetime.fromtimestamp(moment, zone).date()


def midnight_after(moment: float, zone: ZoneInfo) -> float:
    return _end_of(day_of(moment, zone), zone)


def _end_of(day: date, zone: ZoneInfo) -> float:
    return datetime.combine(day + timedelta(days=1), time.min, zone).timestamp()


async def running(
    tx: Transaction, server: int, player: int, reason: Reason | Limit, zone: ZoneInfo, now: float
) -> Allowance | None:
    """None if the player has used none of it today."""
    row = await tx.row(
        "SELECT used, at, time_zone FROM allowances "
        "WHERE server_id = ? AND player = ? AND reason = ?",
        *(server, player, reason.value),
    )
    allowance = None if row is None else Allowance(*row)
    return allowance if allowance and now < allowance.ends_at(zone) else None


async def save(
    tx: Transaction, server: int, player: int, reason: Reason | Limit, allowance: Allowance
) -> None:
    await tx.run(
        "INSERT INTO allowances (server_id, player, reason, used, at, time_zone) "
        "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (server_id, player, reason) "
        "DO UPDATE SET used = excluded.used, at = excluded.at, time_zone = excluded.time_zone",
        *(server, player, reason.value, *allowance),
    )


async def forget(tx: Transaction, server: int, player: int) -> None:
    await tx.run("DELETE FROM allowances WHERE server_id = ? AND player = ?", server, player)
