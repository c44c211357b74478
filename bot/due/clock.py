"""The one loop that does whatever has fallen due. No timer lives only in memory."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.client.pacing import Urgency, urgency
from bot.due.heartbeat import HEARTBEAT, Heartbeat
from bot.due.lanes import AWAITED, CAN_WAIT, Lane, Row
from bot.due.retries import LONGEST_RETRY, wait_after
from storage import due
from storage.database import Database, Transaction, Unavailable
from storage.due import Due, DueRows, Shards

log = logging.getLogger(__name__)

TICK = 0.25
_BRISK_TICK, _BRISK_TICKS = 0.05, 40
"""So many follow a tick that found work: rows fall due in crowds, and computers move again soon."""
HOUSEWORK_EVERY = 60

Attend = Callable[[int, int], Awaitable[None]]
"""Takes a row's server and number. It reads the row afresh, and leaves it no longer due.

A job of many batches makes its row due from now, and so queues again behind other servers.
"""
Chore = Callable[[Shards], Awaitable[None]]


class NotYet(Exception):
    """A row is due, but cannot be dealt with for the moment."""


class _Setback(NamedTuple):
    retry_at: float
    faults: int


class Clock:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._now = database, now
        self.heartbeat = Heartbeat(database, now)
        self.chores: list[Chore] = []
        """Work that has no row, such as catching up after a connection. Run at each heartbeat."""
        self.housework: list[Callable[[], Awaitable[None]]] = []
        """Work that needs no Discord, such as backups. Run each minute, even in an outage."""
        self.before_each_tick: list[Callable[[], Awaitable[None]]] = []
        self._duties: dict[DueRows, Attend] = {}
        self._lanes = {False: Lane(AWAITED), True: Lane(CAN_WAIT)}
        """By whether their rows can wait."""
        self._attending: dict[Row, asyncio.Task[None]] = {}
        self._setbacks: dict[Due, _Setback] = {}
        """By column too, so that a redraw that keeps failing holds up no deadline of its row."""
        self._brisk_ticks_left = 0
        self._beating: asyncio.Task[None] | None = None
        self._doing_chores: asyncio.Task[None] | None = None

    def register(self, rows: DueRows, attend: Attend) -> None:
        """One row is never attended to twice at once, whichever of its columns is due."""
        self._duties[rows] = attend

    def withdraw(self, *sources: DueRows) -> None:
        for rows in sources:
            del self._duties[rows]

    async def run(self, connected: Callable[[], Shards]) -> None:
        """Until cancelled. Only the shards that are in touch with Discord keep time."""
        urgency.set(Urgency.CAN_WAIT)  # for the chores
        housework = asyncio.create_task(self._keep_house())
        try:
            while True:
                if not await _survives(self._keep_time(connected()), "The clock"):
                    await asyncio.sleep(HEARTBEAT)
                await asyncio.sleep(min(TICK, _BRISK_TICK) if self._brisk_ticks_left else TICK)
        finally:
            others = filter(None, [housework, self._beating, self._doing_chores])
            tasks = [*self._attending.values(), *others]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def beat(self, shards: Shards) -> None:
        """Note that the bot is up, and give back any time for which it was not."""
        await self.heartbeat.beat(shards)

    def is_keeping_time(self) -> bool:
        """Whether a heartbeat has lately reached the database."""
        return self.heartbeat.is_beating

    async def tick(self, shards: Shards) -> list[asyncio.Task[None]]:
        """Begin work on some of the rows that are due, and first on those that are awaited."""
        for prepare in self.before_each_tick:
            await prepare()
        # Noted first, because a row that ends during the look may still be found.
        busy, put_off, chosen = {*self._attending}, self._put_off(), list[Due]()
        async with self._database.read() as tx:
            for can_wait, lane in self._lanes.items():
                sat_out = lane.sitting_out
                some = await self._choose(tx, can_wait, shards, busy, put_off)
                if not some and lane.sitting_out != sat_out:
                    some = await self._choose(tx, can_wait, shards, busy, put_off)
                chosen += some
                busy.update(map(Row.of, some))
        return [self._begin(each) for each in chosen if Row.of(each) not in self._attending]

    async def do_chores(self, shards: Shards) -> None:
        for chore in self.chores:
            await _survives(chore(shards), "A chore")

    async def _keep_house(self) -> None:
        while True:
            for work in self.housework:
                await _survives(work(), "Some housework")
            await asyncio.sleep(HOUSEWORK_EVERY)

    async def _keep_time(self, connected: Shards) -> None:
        if _is_over(self._beating) and self.heartbeat.is_due(connected):
            self._beating = asyncio.create_task(self._beat_then_do_chores(connected))
        self._brisk_ticks_left = max(self._brisk_ticks_left - 1, 0)
        if (shards := self.heartbeat.in_touch(connected)).ids and await self.tick(shards):
            self._brisk_ticks_left = _BRISK_TICKS

    async def _beat_then_do_chores(self, connected: Shards) -> None:
        if not await _survives(self.heartbeat.check(connected), "The heartbeat"):
            await asyncio.sleep(HEARTBEAT)
        elif _is_over(self._doing_chores) and (shards := self.heartbeat.in_touch(connected)).ids:
            self._doing_chores = asyncio.create_task(self.do_chores(shards))

    async def _choose(
        self, tx: Transaction, can_wait: bool, shards: Shards, busy: set[Row], put_off: set[Due]
    ) -> list[Due]:
        lane, sources = self._lanes[can_wait], [s for s in self._duties if s.can_wait is can_wait]
        if not (sources and lane.room):
            return []
        most = lane.room + len(busy) + sum(each.rows.can_wait is can_wait for each in put_off)
        found = await due.overdue(tx, sources, shards, self._now(), most, lane.sitting_out)
        lane.note_look(found, most)
        return lane.choose([d for d in found if Row.of(d) not in busy and d not in put_off])

    def _begin(self, duty: Due) -> asyncio.Task[None]:
        self._lanes[duty.rows.can_wait].under_way.add(row := Row.of(duty))
        self._attending[row] = asyncio.create_task(self._attend(duty, row))
        return self._attending[row]

    async def _attend(self, duty: Due, row: Row) -> None:
        urgency.set(Urgency.CAN_WAIT if duty.rows.can_wait else Urgency.AWAITED)
        sql_table, server, number = row
        faults = self._setbacks.pop(duty, _Setback(0, 0)).faults
        try:
            await self._duties[duty.rows](server, number)
        except (NotYet, Unavailable) as error:
            level = logging.DEBUG if isinstance(error, NotYet) else logging.WARNING
            log.log(level, "Row %d of %s in server %d must wait: %r", number, *row[:2], error)
            self._setbacks[duty] = _Setback(self._now() + 1, faults)
        except Exception:
            log.exception("Row %d of %s in server %d failed.", number, sql_table, server)
            self._setbacks[duty] = _Setback(self._now() + wait_after(faults), faults + 1)
        finally:
            del self._attending[row]
            self._lanes[duty.rows.can_wait].under_way.remove(row)

    def _put_off(self) -> set[Due]:
        """These stay due, and must not be tried again at every tick."""
        now = self._now()
        self._setbacks = {
            duty: setback
            for duty, setback in self._setbacks.items()
            if abs(setback.retry_at - now) <= LONGEST_RETRY
        }
        return {duty for duty, setback in self._setbacks.items() if setback.retry_at > now}


def _is_over(task: asyncio.Task[None] | None) -> bool:
    return task is None or task.done()


async def _survives(work: Awaitable[None], what: str) -> bool:
    try:
        await work
    except Unavailable as error:
        log.warning("%s is waiting for the database: %s", what, error)
    except Exception:
        log.exception("%s failed, and will try again.", what)
    else:
        return True
    return False
