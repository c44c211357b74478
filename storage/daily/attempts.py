"""Each player's attempt at a day's box."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from rules.daily import Grade, Run, Verdict
from rules.daily_pay import Pay, Shortfall
from storage import servers
from storage.daily import days
from storage.daily.days import Day
from storage.database import Row, Transaction

_SELECT = (
    "SELECT number, box, player, log, total, streak, grades, expert, paid, shortfall, shared "
    "FROM daily_attempts WHERE server_id = ?"
)
_ON_THE_BOARD = (
    "FROM daily_attempts a JOIN players p ON p.server_id = a.server_id AND p.number = a.player "
    "WHERE a.server_id = ? AND a.box = ? AND a.total IS NOT NULL "
    "AND p.barred = 0 AND p.departed = 0 AND p.user_id IS NOT NULL"
)


@dataclass(frozen=True)
class Attempt:
    number: int
    box: int
    player: int
    log: tuple[str, ...] = ()
    total: int | None = None
    """None while it is being played."""
    streak: int = 0
    verdict: Verdict | None = None
    """Only one that was finished in time has this, and a streak."""
    pay: Pay | None = None
    """None unless it was finished in time, and since the box has paid."""
    shared: bool = False

    def run(self, box: Day) -> Run:
        return Run.begin(box.salt).after(self.log, box.dice)


class Place(NamedTuple):
    rank: int
    players: int


class Entrant(NamedTuple):
    attempt: int
    player: int
    total: int


class PastDay(NamedTuple):
    attempt: int
    day: date
    total: int


async def load(tx: Transaction, server: int, number: int) -> Attempt | None:
    row = await tx.row(f"{_SELECT} AND number = ?", server, number)
    return _attempt(row) if row else None


async def find(tx: Transaction, server: int, box: int, player: int) -> Attempt | None:
    row = await tx.row(f"{_SELECT} AND player = ? AND box = ?", server, player, box)
    return _attempt(row) if row else None


async def today(tx: Transaction, server: int, player: int, now: float) -> Attempt | None:
    box = await days.in_play(tx, server, (await servers.settings(tx, server)).zone, now)
    return await find(tx, server, box.number, player) if box else None


async def unfinished(tx: Transaction, server: int, box: int) -> list[Attempt]:
    return [*map(_attempt, await tx.rows(f"{_SELECT} AND box = ? AND total IS NULL", server, box))]


async def any_lapsed(tx: Transaction, server: int, box: int) -> bool:
    sql = f"{_SELECT} AND box = ? AND total IS NOT NULL AND streak = 0 LIMIT 1"
    return await tx.row(sql, server, box) is not None


async def finished(tx: Transaction, server: int, box: int) -> list[Attempt]:
    """In time, by those who may be shown, and lowest total first."""
    sql = f"{_SELECT} AND streak > 0 AND number IN (SELECT a.number {_ON_THE_BOARD})"
    return [*map(_attempt, await tx.rows(f"{sql} ORDER BY total, number", server, server, box))]


async def of_player(
    tx: Transaction, server: int, player: int, after: int, most: int
) -> list[Attempt]:
    """Oldest first, from the box after this one."""
    sql = f"{_SELECT} AND player = ? AND box > ? ORDER BY box LIMIT ?"
    return [*map(_attempt, await tx.rows(sql, server, player, after, most))]


async def create(
    tx: Transaction, server: int, box: int, player: int, log: tuple[str, ...]
) -> Attempt:
    number = await servers.next_number(tx, "daily_attempts", server)
    await tx.run(
        "INSERT INTO daily_attempts (server_id, number, box, player, log) VALUES (?, ?, ?, ?, ?)",
        *(server, number, box, player, ",".join(log)),
    )
    return Attempt(number, box, player, log)


async def set_shared(tx: Transaction, server: int, number: int, *, shared: bool) -> None:
    sql = "UPDATE daily_attempts SET shared = ? WHERE server_id = ? AND number = ?"
    await tx.run(sql, int(shared), server, number)


async def save(tx: Transaction, server: int, attempt: Attempt) -> None:
    verdict, pay = attempt.verdict, attempt.pay
    await tx.run(
        "UPDATE daily_attempts SET log = ?, total = ?, streak = ?, grades = ?, expert = ?, "
        "paid = ?, shortfall = ? WHERE server_id = ? AND number = ?",
        *(",".join(attempt.log), attempt.total, attempt.streak),
        *(("/".join(map("".join, verdict.grades)), verdict.expert) if verdict else (None, None)),
        *((pay.amount, pay.shortfall and pay.shortfall.value) if pay else (None, None)),
        *(server, attempt.number),
    )


async def streak_before(tx: Transaction, server: int, box: Day, player: int) -> int:
    earlier = await find(tx, server, box.follows, player) if box.follows else None
    return earlier.streak if earlier else 0


async def live_streak(tx: Transaction, server: int, player: int, zone: ZoneInfo, now: float) -> int:
    """Yesterday's streak lasts until today ends."""
    box = await days.latest(tx, server)
    if box is None or not days.streaks_last(box, zone, now):
        return 0
    if (attempt := await find(tx, server, box.number, player)) and attempt.streak:
        return attempt.streak
    return await streak_before(tx, server, box, player) if now < box.ends_at(zone) else 0


async def longest_streak(tx: Transaction, server: int, player: int) -> int:
    sql = "SELECT MAX(streak) FROM daily_attempts WHERE server_id = ? AND player = ?"
    return await tx.value(sql, server, player) or 0


async def place(tx: Transaction, server: int, attempt: Attempt) -> Place:
    """Equal totals share a place."""
    ((ahead, others),) = await tx.rows(
        f"SELECT COUNT(CASE WHEN a.total < ? THEN 1 END), COUNT(*) {_ON_THE_BOARD} "
        "AND a.number <> ?",
        *(attempt.total, server, attempt.box, attempt.number),
    )
    return Place(ahead + 1, others + 1)


async def best_of(tx: Transaction, server: int, box: int, most: int) -> list[Entrant]:
    sql = f"SELECT a.number, a.player, a.total {_ON_THE_BOARD} ORDER BY a.total, a.number LIMIT ?"
    return [Entrant(*row) for row in await tx.rows(sql, server, box, most)]


async def past_days(
    tx: Transaction, server: int, player: int, skip: int, most: int
) -> list[PastDay]:
    """Their attempts at boxes that have closed, newest first."""
    rows = await tx.rows(
        "SELECT a.number, b.day, a.total FROM daily_attempts a "
        "JOIN daily_boxes b ON b.server_id = a.server_id AND b.number = a.box "
        "WHERE a.server_id = ? AND a.player = ? AND b.due_at IS NULL "
        "ORDER BY a.box DESC LIMIT ? OFFSET ?",
        *(server, player, most, skip),
    )
    return [PastDay(number, date.fromordinal(day), total) for number, day, total in rows]


def _attempt(row: Row) -> Attempt:
    number, box, player, log, total, streak, grades, expert, paid, shortfall, shared = row
    verdict = None
    if grades is not None:
        verdict = Verdict(tuple(tuple(map(Grade, turn)) for turn in grades.split("/")), expert)
    pay = None if paid is None else Pay(paid, Shortfall(shortfall) if shortfall else None)
    moves = tuple(filter(None, log.split(",")))
    return Attempt(number, box, player, moves, total, streak, verdict, pay, bool(shared))
