"""Seasons that end by themselves, and the prize that their champions share."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from rules.pots import apportion
from rules.tokens import HOUSE, Reason, Transfer, wallet
from storage import ledger
from storage.database import Transaction
from storage.due import DueRows
from storage.leaderboards import Measure
from storage.leaderboards.changes import Change, SeasonOver

DUE = DueRows("season_plans", number="0", can_wait=True)
DUE_IN_PLAY = DUE._replace(
    condition="EXISTS (SELECT 1 FROM tables "
    "WHERE tables.server_id = season_plans.server_id AND closed_at IS NULL)",
    head_start=60 * 60,
)
"""These go first, because a game that ends before its overdue season does still counts in it."""
_DAY = 24 * 60 * 60


class Every(StrEnum):
    """A stored format."""

    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"

    def last_day(self, today: date) -> date:
        """Of the week from Monday, the month or the quarter that `today` is in."""
        if self is Every.WEEK:
            return today + timedelta(6 - today.weekday())
        months = 3 if self is Every.QUARTER else 1
        years, month = divmod(-(-today.month // months) * months, 12)
        return date(today.year + years, month + 1, 1) - timedelta(1)


@dataclass(frozen=True)
class Plan:
    every: Every
    channel: int
    prize: int
    last_day: date
    warned: bool = False
    kept_end: float | None = None
    """Set when the time zone has changed too late to move the end."""

    def ends_at(self, zone: ZoneInfo) -> float:
        return self.kept_end or _start_of(self.last_day + timedelta(1), zone)

    def due_at(self, zone: ZoneInfo) -> float:
        return self.ends_at(zone) if self.warned else self.last_day_at(zone)

    def last_day_at(self, zone: ZoneInfo) -> float:
        return self.kept_end - _DAY if self.kept_end else _start_of(self.last_day, zone)

    def following(self, today: date) -> "Plan":
        """After a move to the west, `today` can still be this season's last day."""
        first_day = max(today, self.last_day + timedelta(1))
        return Plan(self.every, self.channel, self.prize, self.every.last_day(first_day))


async def load(tx: Transaction, server: int) -> Plan | None:
    row = await tx.row(
        "SELECT period, channel_id, prize, last_day, warned, kept_end FROM season_plans "
        "WHERE server_id = ?",
        server,
    )
    if row is None:
        return None
    every, channel, prize, last_day, warned, kept_end = row
    return Plan(Every(every), channel, prize, date.fromordinal(last_day), bool(warned), kept_end)


async def save(tx: Transaction, server: int, plan: Plan, due_at: float) -> None:
    await remove(tx, server)
    await tx.run(
        "INSERT INTO season_plans "
        "(server_id, period, channel_id, prize, last_day, warned, kept_end, due_at) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        *(server, plan.every.value, plan.channel, plan.prize),
        *(plan.last_day.toordinal(), int(plan.warned), plan.kept_end, due_at),
    )


async def follow_zone(
    tx: Transaction, server: int, old: ZoneInfo, new: ZoneInfo, now: float
) -> None:
    """The end moves with the zone, unless its last day has begun in either."""
    if plan := await load(tx, server):
        if now >= min(plan.last_day_at(old), plan.last_day_at(new)):
            plan = replace(plan, kept_end=plan.ends_at(old))
        await save(tx, server, plan, plan.due_at(new))


async def remove(tx: Transaction, server: int) -> None:
    await tx.run("DELETE FROM season_plans WHERE server_id = ?", server)


async def prize_paid(tx: Transaction, server: int, season: int) -> int:
    sql = "SELECT prize FROM seasons WHERE server_id = ? AND number = ?"
    return int(await tx.value(sql, server, season) or 0)


async def follow(tx: Transaction, change: Change) -> None:
    """Pay the prize, whether the clock or a moderator ended the season."""
    server = change.server
    if not (isinstance(change, SeasonOver) and (plan := await load(tx, server))):
        return
    champions = await tx.rows(
        "SELECT player FROM titles WHERE server_id = ? AND season = ? AND measure = ? "
        "ORDER BY player",
        *(server, change.number, Measure.LEAGUE.value),
    )
    if not champions:
        return
    shares = apportion(plan.prize, [1] * len(champions))
    for (player,), share in zip(champions, shares, strict=True):
        if share:
            transfer = Transfer(HOUSE, wallet(player), share, Reason.SEASON_PRIZE)
            key = f"season:{change.number}:{player}"
            await ledger.post(tx, server, transfer, key=key, now=change.now)
    sql = "UPDATE seasons SET prize = ? WHERE server_id = ? AND number = ?"
    await tx.run(sql, plan.prize, server, change.number)


def _start_of(day: date, zone: ZoneInfo) -> float:
    return datetime(day.year, day.month, day.day, tzinfo=zone).timestamp()
