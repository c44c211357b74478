"""The one loop that does whatever has fallen due. No timer lives only in memory."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable

from bot import metrics
from bot.display import CannotShow, ChannelGone, Display, ShownLog
from bot.landlord import Landlord
from bot.thinking import Thinker
from rules.refusal import Stale
from rules.table import Why, actions, timing
from storage import agenda
from storage.agenda import Shards
from storage.database import NO_SERVER, Unavailable
from storage.sitting import Sitting

log = logging.getLogger(__name__)

TICK = 0.25
HEARTBEAT = 5
TABLES_A_TICK = 6
"""Each takes up to two requests, and Discord allows fifty a second."""
TABLES_AT_ONCE = 100
LONGEST_RETRY = 300
MOST_FAILED_REDRAWS = 290
"""About a day of trying."""
MOST_FAULTS = 5

Chore = Callable[[Shards], Awaitable[None]]
Key = tuple[int, int]


class Clock:
    def __init__(
        self, landlord: Landlord, display: Display, shown: ShownLog, thinker: Thinker
    ) -> None:
        self._landlord, self._display = landlord, display
        self._shown, self._thinker = shown, thinker
        self._database = landlord.database
        self.chores: list[Chore] = []
        """Other work that falls due, looked for at every heartbeat."""
        self._tending: dict[Key, asyncio.Task[None]] = {}
        self._doing_chores: asyncio.Task[None] | None = None
        self._faults: Counter[Key] = Counter()
        self._last_beat: tuple[Shards, float] | None = None

    async def run(self, connected: Callable[[], Shards]) -> None:
        """Until cancelled. Only the shards that are connected keep time."""
        try:
            while True:
                try:
                    await self._keep_time(connected())
                except Unavailable as error:
                    log.warning("The clock is waiting for the database: %s", error)
                    await asyncio.sleep(HEARTBEAT)
                except Exception:
                    log.exception("The clock failed, and will try again.")
                    await asyncio.sleep(HEARTBEAT)
                await asyncio.sleep(TICK)
        finally:
            tasks = [*self._tending.values(), *filter(None, [self._doing_chores])]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def beat(self, shards: Shards) -> None:
        """Note that the bot is up, and owe its tables any time for which it was not."""
        now = self._landlord.now()
        async with self._database.write(NO_SERVER) as tx:
            await agenda.beat(tx, shards, now, excused=2 * HEARTBEAT if self._last_beat else 0)
        self._last_beat = shards, now

    def is_keeping_time(self) -> bool:
        """Whether a heartbeat has lately reached the database."""
        return bool(self._last_beat and self._landlord.now() - self._last_beat[1] < 3 * HEARTBEAT)

    async def tick(self, shards: Shards) -> list[asyncio.Task[None]]:
        """Begin work on some of the tables that are due. One slow table holds up no other."""
        await self._shown.save()
        busy = set(self._tending)
        async with self._database.read() as tx:
            due = await agenda.due(tx, shards, self._landlord.now(), TABLES_A_TICK + len(busy))
        room = min(TABLES_A_TICK, TABLES_AT_ONCE - len(busy))
        chosen = [key for key in due if key not in busy][:room]
        for key in chosen:
            self._tending[key] = asyncio.create_task(self._tend_safely(key))
        return [self._tending[key] for key in chosen]

    async def do_chores(self, shards: Shards) -> None:
        for chore in self.chores:
            try:
                await chore(shards)
            except Unavailable as error:
                log.warning("A chore is waiting for the database: %s", error)
            except Exception:
                log.exception("A chore failed, and will be tried again.")

    async def _keep_time(self, shards: Shards) -> None:
        if not shards.ids:
            return
        beaten, at = self._last_beat or (None, 0.0)
        if shards != beaten or abs(self._landlord.now() - at) >= HEARTBEAT:
            await self.beat(shards)
            if self._doing_chores is None or self._doing_chores.done():
                self._doing_chores = asyncio.create_task(self.do_chores(shards))
        await self.tick(shards)

    async def _tend_safely(self, key: Key) -> None:
        try:
            try:
                await self._tend(*key)
            except Stale:
                pass
            except Unavailable:
                raise
            except Exception:
                log.exception("Table %d of server %d failed.", key[1], key[0])
                await self._count_fault(key)
        except Exception as error:
            log.warning("Table %d of server %d must wait: %r", key[1], key[0], error)
            # It stays due, and must not be tried again at every tick.
            await asyncio.sleep(TICK * 4)
        finally:
            del self._tending[key]

    async def _tend(self, server: int, number: int) -> None:
        sitting = await self._landlord.look(server, number)
        # A late redraw earns time, which needs a redraw. Left to a busy clock's next visit, that
        # one would be late too, and so on for ever.
        for _ in range(2):
            if sitting.owed:
                sitting = await self._landlord.give_time(server, number)
            # Nobody is timed out on a table that they could not see.
            if sitting.lags:
                if not await self._show(sitting, self._display.redraw):
                    return
                await self._shown.save()
                sitting = await self._landlord.look(server, number)
            if not sitting.owed:
                break
        if not sitting.owed and (action := await self._next_action(sitting)):
            sitting = await self._landlord.act(server, number, action)
            metrics.MOVES.inc(isinstance(action, actions.Play))
            self._faults.pop((server, number), None)
            nudging = isinstance(action, actions.Nudge)
            await self._show(sitting, self._display.nudge if nudging else self._display.redraw)

    async def _next_action(self, sitting: Sitting) -> actions.Action | None:
        table, now = sitting.table, self._landlord.now()
        due_at = timing.due_at(table)
        if due_at is None or due_at > now:
            return None
        if due_at == table.nudge_at:
            return actions.Nudge()
        for index, seat in enumerate(table.seats):
            if seat.level and seat.deadline == due_at:
                game, position = table.terms.game_name, table.game_on.position
                move, *others = position.moves(index)
                if others:
                    move = await self._thinker.choose(game, position, index, seat.level)
                return actions.Play(seat.player, index, seat.presses, (move,))
        return actions.TimeUp()

    async def _show(self, sitting: Sitting, draw: Callable[[Sitting], Awaitable[None]]) -> bool:
        try:
            await draw(sitting)
        except CannotShow as error:
            log.warning("Table %d of server %d: %s", sitting.number, sitting.server, error)
            await self._retry_or_give_up(sitting, hopeless=isinstance(error, ChannelGone))
            return False
        return True

    async def _retry_or_give_up(self, sitting: Sitting, *, hopeless: bool) -> None:
        server, number, failures = sitting.server, sitting.number, sitting.failed_redraws
        if hopeless or failures >= MOST_FAILED_REDRAWS:
            await self._landlord.call_off(server, number, Why.UNREACHABLE, redraw=False)
            return
        retry_at = self._landlord.now() + min(HEARTBEAT * 2**failures, LONGEST_RETRY)
        async with self._database.write(server) as tx:
            await agenda.note_failure(tx, server, number, self._landlord.now(), retry_at)

    async def _count_fault(self, key: Key) -> None:
        """A table that keeps failing through our own fault is called off, with refunds."""
        server, number = key
        self._faults[key] += 1
        if self._faults[key] == MOST_FAULTS:
            await self._landlord.call_off(server, number, Why.FAULT)
        elif self._faults[key] > MOST_FAULTS:
            await self._landlord.call_off(server, number, Why.FAULT, redraw=False)
            del self._faults[key]
        else:
            retry_at = self._landlord.now() + HEARTBEAT * 2 ** self._faults[key]
            async with self._database.write(server) as tx:
                await agenda.note_failure(tx, server, number, self._landlord.now(), retry_at)
