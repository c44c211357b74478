"""What the clock does for a pool: last bets, the close, and the end of each wait."""

from bot.contests.timers import Timers
from bot.pools.kind import Pools
from rules.pools import Phase, actions, due_at, entries, timing
from storage.due import outbox
from storage.pools.notices import PoolNotice
from storage.pools.rows import StoredPool


class PoolTimers(Timers[StoredPool]):
    async def step(self, stored: StoredPool) -> bool:
        if (due := due_at(stored.pool)) is not None and due <= self._now():
            await self.show(await self._move_on(stored, due))
        return True

    async def _move_on(self, stored: StoredPool, due: float) -> StoredPool:
        pool = stored.pool
        if pool.terms.waits is None or entries.is_overdue(pool, self._now()):
            return await self._engine.catch_up(stored.server, stored.number)
        # Last bets are called by the calendar. Every later deadline is somebody's time to act.
        if pool.phase is not Phase.OPEN:
            await self.confirm(stored.server, due)
        action = await self._held_for_a_ping(stored) or timing.next_action(pool)
        if isinstance(action, actions.Nudge):
            pools = self._engine.context.contests.of(Pools)
            return await pools.call_last_bets(stored.server, stored.number)
        return await self._engine.act(stored.server, stored.number, action)

    async def _held_for_a_ping(self, stored: StoredPool) -> actions.GiveTime | None:
        """A result's wait starts again for as long as Discord is refusing one of its pings."""
        posted = stored.pool.hearing.posted
        if posted is None or stored.pool.disputed:
            return None
        async with self._engine.context.database.read() as tx:
            refused = await outbox.pending(tx, stored.server, PoolNotice, failures=1)
        is_held = any(notice.announces(stored.pool) for notice in refused)
        return timing.whole_wait_again(posted, self._now()) if is_held else None
