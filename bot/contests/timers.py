"""What the clock does for a contest: it gives time back, redraws it, and ends its waits."""

import logging
from collections import Counter
from collections.abc import Awaitable
from functools import partial
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from bot.contests.engine import Engine
from bot.contests.kind import C
from bot.due import retries
from bot.due.clock import Clock, NotYet
from bot.due.redraws import Redraws
from rules.contest import Cause
from rules.refusal import Stale
from storage.contests import owed_time
from storage.database import Unavailable
from storage.due.live_messages import Key

log = logging.getLogger(__name__)

MOST_FAULTS = 5

_Shown = TypeVar("_Shown", contravariant=True)


class Display(Protocol[_Shown]):
    async def redraw(self, stored: _Shown, /) -> None:
        """Bring the message up to this version, or a later one. Raises CannotShow."""


class Timers(Generic[C]):
    """A kind's subclass says, in `step`, what is done when its time comes."""

    shows_first: ClassVar[bool] = True
    """Whether a deadline waits until the players can see how things stand."""

    def __init__(self, engine: Engine[C, Any, Any], display: Display[C]) -> None:
        self._engine, self._display, self._now = engine, display, engine.context.now
        self._faults: Counter[Key] = Counter()

    def register(self, clock: Clock, redraws: Redraws) -> None:
        self._heartbeat, self._redraws, rows = clock.heartbeat, redraws, self._engine.rows
        attend = partial(self._attend, show=self.shows_first)
        clock.register(rows.deadlines(only_if_shown=self.shows_first), attend)
        clock.heartbeat.on_silence.append(partial(owed_time.owe_silence, rows))
        redraws.register(
            rows.name, self._attend, self._give_up, partial(owed_time.note_shown, rows)
        )

    async def step(self, stored: C) -> bool:
        """Do whatever is due, if anything is. False if its earlier faults must still count."""
        raise NotImplementedError

    async def confirm(self, server: int, deadline: float) -> None:
        """Call it before ending anybody's time, which an outage may yet give back."""
        if not await self._heartbeat.confirm(server, deadline):
            raise NotYet

    async def show(self, stored: C, drawing: Awaitable[None] | None = None) -> bool:
        key = Key(self._engine.rows.name, stored.server, stored.number)
        drawing = drawing or self._display.redraw(stored)
        return await self._redraws.attempt(key, stored.failed_redraws, drawing)

    async def look(self, server: int, number: int) -> C:
        return await self._engine.look(server, number)

    async def _attend(self, server: int, number: int, *, show: bool = True) -> None:
        key = Key(self._engine.rows.name, server, number)
        try:
            stored = await self.look(server, number)
            seen = await self._once_seen(stored) if show else stored
            if seen and await self.step(seen):
                self._faults.pop(key, None)
        except Stale:
            pass
        except (NotYet, Unavailable):
            raise
        except Exception:
            await self._count_fault(key)
            if not show:
                raise  # it waits for no redraw, so the clock must put its next try off
            log.exception("%s failed.", self._engine.describe(server, number))

    async def _once_seen(self, stored: C) -> C | None:
        """Once it is owed nothing, and its players can see it as it stands."""
        engine, server, number = self._engine, stored.server, stored.number
        # A late redraw earns time, which needs a redraw. Left to a busy clock's next visit, that
        # one would be late too, and so on for ever.
        for _ in range(2):
            if stored.owed:
                stored = await engine.catch_up(server, number)
            if stored.lags:
                if not await self.show(stored):
                    return None
                await self._redraws.save_for(server)
                stored = await engine.look(server, number)
            if not stored.owed:
                return stored
        return None

    async def _give_up(self, server: int, number: int) -> None:
        await self._engine.call_off(server, number, Cause.UNREACHABLE, redraw=False)

    async def _count_fault(self, key: Key) -> None:
        """One that keeps failing through our own fault is called off, with refunds."""
        self._faults[key] += 1
        if self._faults[key] < MOST_FAULTS:
            await self._redraws.put_off(key, retries.wait_after(self._faults[key]))
            return
        first_try = self._faults[key] == MOST_FAULTS
        await self._engine.call_off(key.server, key.number, Cause.FAULT, redraw=first_try)
        if not first_try:
            del self._faults[key]
