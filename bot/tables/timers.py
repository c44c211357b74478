"""What the clock does for a table: redraws, nudges, timeouts and computers' moves."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Protocol

from bot.due import retries
from bot.due.clock import Clock, NotYet
from bot.ops import metrics
from bot.redraws import Redraws
from bot.tables import computers
from bot.tables.landlord import Landlord
from rules.refusal import Stale
from rules.table import Why, actions, timing
from storage import owed_time, tables
from storage.database import Unavailable
from storage.due import DueRows
from storage.live_messages import Key
from storage.sitting import Sitting

log = logging.getLogger(__name__)

MOST_FAULTS = 5

_DEADLINES = DueRows(tables.KIND, condition="failed_redraws = 0")
"""A table that cannot be shown waits for its redraw."""


class Display(Protocol):
    """Both raise CannotShow."""

    async def redraw(self, sitting: Sitting) -> None:
        """Bring the message up to this version, or a later one."""

    async def nudge(self, sitting: Sitting) -> None:
        """Post the table afresh, and ping whoever has not begun their turn."""


class TableTimers:
    def __init__(
        self,
        landlord: Landlord,
        display: Display,
        thinker: computers.Thinker,
        short_of_requests: Callable[[], bool] = lambda: False,
    ) -> None:
        self._short_of_requests = short_of_requests
        self._landlord, self._display, self._workers = landlord, display, thinker
        self._faults: Counter[Key] = Counter()

    def register(self, clock: Clock, redraws: Redraws) -> None:
        self._heartbeat, self._redraws = clock.heartbeat, redraws
        clock.register(_DEADLINES, self._attend)
        clock.heartbeat.on_silence.append(owed_time.owe_silence)
        redraws.register(tables.KIND, self._attend, self._give_up, owed_time.note_shown)

    async def _attend(self, server: int, number: int) -> None:
        key = Key(tables.KIND, server, number)
        try:
            if (sitting := await self._catch_up(key)) and (action := await self._next(sitting)):
                await self._act(key, action)
        except Stale:
            pass
        except (NotYet, Unavailable):
            raise
        except Exception:
            log.exception("Table %d of server %d failed.", number, server)
            await self._count_fault(key)

    async def _catch_up(self, key: Key) -> Sitting | None:
        """The table, once it is owed nothing and its players can see it as it stands."""
        landlord, table = self._landlord, (key.server, key.number)
        sitting = await landlord.look(*table)
        if sitting.table.is_open and sitting.table.active_at > landlord.now():
            # The system's clock went back. This brings its deadlines within one timer of now.
            sitting = await landlord.act(*table, actions.GiveTime(0))
        # A late redraw earns time, which needs a redraw. Left to a busy clock's next visit, that
        # one would be late too, and so on for ever.
        for _ in range(2):
            if sitting.owed:
                sitting = await landlord.give_time(*table)
            if sitting.lags:
                if not await self._show(sitting, self._display.redraw):
                    return None
                await self._redraws.save_for(key.server)
                sitting = await landlord.look(*table)
            if not sitting.owed:
                return sitting
        return None

    async def _next(self, sitting: Sitting) -> actions.Action | None:
        table, now = sitting.table, self._landlord.now()
        due_at = timing.due_at(table)
        if due_at is None:
            return None
        for index, seat in enumerate(table.seats):
            if seat.level and seat.deadline is not None:
                set_before_the_clock_went_back = seat.deadline > now + retries.FIRST_RETRY
                if seat.deadline == due_at <= now or set_before_the_clock_went_back:
                    return await self._computers_move(sitting, index)
        if due_at > now:
            return None
        if due_at == table.nudge_at:
            return actions.Nudge()
        if not await self._heartbeat.confirm(sitting.server, due_at):
            raise NotYet
        return actions.TimeUp()

    async def _computers_move(self, sitting: Sitting, index: int) -> actions.Action:
        table = sitting.table
        # One whole turn follows another, so a Skip lasts until a person has moved.
        if table.terms.quick or table.whole_turn or self._short_of_requests():
            return await computers.whole_turn(self._workers, sitting, index)
        return await computers.one_move(self._workers, sitting, index)

    async def _act(self, key: Key, action: actions.Action) -> None:
        sitting = await self._landlord.act(key.server, key.number, action)
        metrics.MOVES.inc(isinstance(action, actions.Play | actions.PlayTurn))
        self._faults.pop(key, None)
        nudging = isinstance(action, actions.Nudge)
        await self._show(sitting, self._display.nudge if nudging else self._display.redraw)

    async def _show(self, sitting: Sitting, draw: Callable[[Sitting], Awaitable[None]]) -> bool:
        key = Key(tables.KIND, sitting.server, sitting.number)
        return await self._redraws.attempt(key, sitting.failed_redraws, draw(sitting))

    async def _give_up(self, server: int, number: int) -> None:
        await self._landlord.call_off(server, number, Why.UNREACHABLE, redraw=False)

    async def _count_fault(self, key: Key) -> None:
        """A table that keeps failing through our own fault is called off, with refunds."""
        self._faults[key] += 1
        if self._faults[key] < MOST_FAULTS:
            await self._redraws.put_off(key, retries.wait_after(self._faults[key]))
            return
        first_try = self._faults[key] == MOST_FAULTS
        await self._landlord.call_off(key.server, key.number, Why.FAULT, redraw=first_try)
        if not first_try:
            del self._faults[key]
