"""What the clock does for a pool: last bets, the close, and the end of each wait."""

import logging

from bot.due.clock import Attend, Clock, NotYet
from bot.redraws import Redraws
from bot.tables.landlord import Landlord
from rules.pools import Phase, Why, actions, due_at, timing
from storage import live_messages
from storage.codec import Unreadable
from storage.due import DueRows
from storage.pools import changes, rows

log = logging.getLogger(__name__)

_DEADLINES = DueRows(rows.KIND, condition="failed_redraws = 0")
"""A pool that cannot be shown waits for its redraw, though it takes no entry after its time."""


class PoolTimers:
    def __init__(self, landlord: Landlord, catch_up: Attend) -> None:
        self._database, self._now, self._catch_up = landlord.database, landlord.now, catch_up

    def register(self, clock: Clock, redraws: Redraws) -> None:
        self._heartbeat = clock.heartbeat
        clock.register(_DEADLINES, self._attend)
        clock.heartbeat.on_silence.append(rows.owe_silence)
        redraws.register(rows.KIND, self._redraw, self._give_up, rows.note_shown)

    async def _attend(self, server: int, number: int) -> None:
        try:
            if action := await self._next(server, number):
                async with self._database.write(server) as tx:
                    await changes.act(tx, server, number, action, self._now())
        except Unreadable as error:
            await self._write_off(server, number, error)

    async def _next(self, server: int, number: int) -> actions.Action | None:
        async with self._database.write(server) as tx:
            stored = await rows.load(tx, server, number)
            if stored is None:
                return None
            stored = await changes.bring_up_to_date(tx, stored, self._now())
            pool = (await changes.wait_for_ping(tx, stored, self._now())).pool
        due = due_at(pool)
        if due is None or due > self._now():
            return None
        # The close is a moment in the world. Every later deadline is somebody's time to act.
        if pool.phase is not Phase.OPEN and not await self._heartbeat.confirm(server, due):
            raise NotYet
        return timing.next_action(pool)

    async def _redraw(self, server: int, number: int) -> None:
        try:
            await self._catch_up(server, number)
        except Unreadable as error:
            await self._write_off(server, number, error)

    async def _give_up(self, server: int, number: int) -> None:
        async with self._database.write(server) as tx:
            await changes.refund(tx, server, number, Why.UNREACHABLE, self._now())

    async def _write_off(self, server: int, number: int, error: Unreadable) -> None:
        log.error("Pool %d of server %d is written off: %s.", number, server, error)
        async with self._database.write(server) as tx:
            await changes.write_off(tx, server, number, self._now())
            await live_messages.stop_redrawing(tx, live_messages.Key(rows.KIND, server, number))
