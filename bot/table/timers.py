"""What the clock does for a table: nudges, timeouts and computers' moves."""

from collections.abc import Callable
from typing import Protocol

from bot import metrics
from bot.contests.timers import Display, Timers
from bot.due import retries
from bot.table import computers
from bot.table.kind import Tables
from bot.table.workers import Workers
from rules.table import actions, timing
from storage.table.sitting import Sitting


class TableDisplay(Display[Sitting], Protocol):
    async def nudge(self, sitting: Sitting, /) -> None:
        """Post the table afresh, and ping whoever has not begun their turn. Raises CannotShow."""


class TableTimers(Timers[Sitting]):
    def __init__(
        self,
        tables: Tables,
        display: TableDisplay,
        workers: Workers,
        short_of_requests: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__(tables, display)
        self._painter, self._workers = display, workers
        self._short_of_requests = short_of_requests

    async def look(self, server: int, number: int) -> Sitting:
        sitting = await super().look(server, number)
        if sitting.table.is_running and sitting.table.active_at > self._now():
            # The system's clock went back. This brings its deadlines within one timer of now.
            return await self._engine.act(server, number, actions.GiveTime(0))
        return sitting

    async def step(self, stored: Sitting) -> bool:
        if (action := await self._next(stored)) is None:
            return False  # a fault earns its players time, so what failed may be due again soon
        after = await self._engine.act(stored.server, stored.number, action)
        metrics.MOVES.inc(isinstance(action, actions.Play | actions.PlayTurn))
        nudging = isinstance(action, actions.Nudge) and after.table.nudge_at is None
        await self.show(after, self._painter.nudge(after) if nudging else None)
        return True

    async def _next(self, sitting: Sitting) -> actions.Action | None:
        table, now = sitting.table, self._now()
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
        await self.confirm(sitting.server, due_at)
        return actions.TimeUp()

    async def _computers_move(self, sitting: Sitting, index: int) -> actions.Action:
        table = sitting.table
        # One whole turn follows another, so a Skip lasts until a person has moved.
        if table.terms.quick or table.whole_turn or self._short_of_requests():
            return await computers.whole_turn(self._workers, sitting, index)
        return await computers.one_move(self._workers, sitting, index)
