"""Each day's box. Its dice are secret until it has closed, and it never opens again."""

from dataclasses import dataclass
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from rules.dice import DerivedDice
from storage import servers
from storage.contests.codec import decode_dice
from storage.database import Row, Transaction
from storage.due import DueRows
from storage.leaderboards import calendar
from storage.wallets.allowances import Allowance, midnight_after

TO_CLOSE = DueRows("daily_boxes", can_wait=True)
SECRET_IN_USE = "due_at IS NOT NULL"
_SELECT = (
    "SELECT number, day, at, time_zone, follows, salt, secret, due_at "
    "FROM daily_boxes WHERE server_id = ?"
)


@dataclass(frozen=True)
class Day:
    number: int
    day: date
    allowance: Allowance
    """What an attempt uses up. It ends when the box does."""
    follows: int | None
    salt: str
    dice: DerivedDice
    closed: bool

    def ends_at(self, zone: ZoneInfo) -> float:
        """After a change of zone, the day must be over by both calendars."""
        return self.allowance.ends_at(zone)


async def load(tx: Transaction, server: int, number: int) -> Day:
    row = await tx.row(f"{_SELECT} AND number = ?", server, number)
    assert row
    return _box(row)


async def latest(tx: Transaction, server: int) -> Day | None:
    row = await tx.row(f"{_SELECT} ORDER BY number DESC LIMIT 1", server)
    return _box(row) if row else None


async def in_play(tx: Transaction, server: int, zone: ZoneInfo, now: float) -> Day | None:
    box = await latest(tx, server)
    return box if box and not box.closed and now < box.ends_at(zone) else None


async def any_closed(tx: Transaction, server: int) -> bool:
    sql = "SELECT 1 FROM daily_boxes WHERE server_id = ? AND due_at IS NULL LIMIT 1"
    return bool(await tx.value(sql, server))


def streaks_last(box: Day, zone: ZoneInfo, now: float) -> bool:
    """Until the end of the next day. That is not found by date, as a new zone can skip one."""
    return now < midnight_after(box.ends_at(zone), zone)


async def create(
    tx: Transaction, server: int, secret: bytes, salt: str, zone: ZoneInfo, now: float
) -> Day:
    day = date.fromordinal((await calendar.today(tx, server, zone, now)).day)
    # After a move to the west, the boards' day can be ahead of the clock's.
    at = max(now, datetime.combine(day, time.min, zone).timestamp())
    last = await latest(tx, server)
    follows = last.number if last and streaks_last(last, zone, now) else None
    number = await servers.next_number(tx, "daily_boxes", server)
    await tx.run(
        "INSERT INTO daily_boxes (server_id, number, day, at, time_zone, follows, salt, secret, "
        "due_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(server, number, day.toordinal(), at, zone.key, follows, salt, secret.hex()),
        midnight_after(at, zone),
    )
    return await load(tx, server, number)


async def set_due(tx: Transaction, server: int, number: int, due_at: float | None) -> None:
    """None closes it."""
    sql = "UPDATE daily_boxes SET due_at = ? WHERE server_id = ? AND number = ?"
    await tx.run(sql, due_at, server, number)


async def add_secret(tx: Transaction, server: int, number: int, secret: bytes) -> None:
    sql = "UPDATE daily_boxes SET secret = secret || ? WHERE server_id = ? AND number = ?"
    await tx.run(sql, f",{secret.hex()}", server, number)


def _box(row: Row) -> Day:
    number, day, at, zone, follows, salt, secret, due_at = row
    allowance, dice = Allowance(1, at, zone), decode_dice(secret)
    return Day(number, date.fromordinal(day), allowance, follows, salt, dice, due_at is None)
