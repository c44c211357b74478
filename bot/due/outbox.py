"""Carries out the acts that `storage.due.outbox` holds, and tries each until it succeeds."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.client.undelivered import Asleep, CannotShow, ChannelGone
from bot.due import retries
from bot.due.clock import Clock, NotYet
from bot.due.posts import Posts
from storage.database import Database, Unavailable
from storage.due import outbox
from storage.due.outbox import Act, Waiting

log = logging.getLogger(__name__)

_A = TypeVar("_A", bound=Act)


class Outbox:
    def __init__(self, database: Database, now: Callable[[], float], clock: Clock) -> None:
        self._database, self._now = database, now
        self._handlers: dict[str, Callable[[Waiting], Awaitable[None]]] = {}
        self._under_way: set[tuple[int, int]] = set()
        self.posts = Posts(database, now)
        self._clock = clock
        self._awaited: list[str] = []
        self._register_lanes()

    def register(self, kind: type[_A], handler: Callable[[_A, Waiting], Awaitable[None]]) -> None:
        """The handler raises CannotShow to be tried again, and ChannelGone to give up.

        After a crash it may run a second time.
        """
        if kind.__name__ in self._handlers:
            raise ValueError(f"two handlers take {kind.__name__}")
        self._handlers[kind.__name__] = lambda waiting: handler(waiting.read_as(kind), waiting)
        if not kind.can_wait:
            self._clock.withdraw(*outbox.lanes(self._awaited))
            self._awaited.append(kind.__name__)
            self._register_lanes()

    async def flush(self, server: int, kind: type[Act]) -> bool:
        """Give each new act of a kind its first try now, in order. False if any failed."""
        async with self._database.read() as tx:
            numbers = await outbox.untried(tx, server, kind)
        return all([await self.carry_out(server, number) for number in numbers])

    async def carry_out(self, server: int, number: int) -> bool:
        """Try an act now, ahead of the clock. False if it failed."""
        if (server, number) in self._under_way:
            return True
        self._under_way.add((server, number))
        try:
            async with self._database.read() as tx:
                waiting = await outbox.load(tx, server, number)
            return waiting is None or await self._try(waiting)
        finally:
            self._under_way.remove((server, number))

    def _register_lanes(self) -> None:
        for rows in outbox.lanes(self._awaited):
            self._clock.register(rows, self._attend)

    async def _attend(self, server: int, number: int) -> None:
        if (server, number) in self._under_way:
            raise NotYet
        await self.carry_out(server, number)

    async def _try(self, waiting: Waiting) -> bool:
        done = hopeless = False
        self.posts.open(waiting)
        try:
            await self._handlers[waiting.kind](waiting)
            done = True
        except (NotYet, Unavailable):
            raise
        except Asleep:
            hopeless = True  # By the time that the chat wakes, it would be stale.
        except CannotShow as error:
            log.warning("%s in server %d: %s", waiting.kind, waiting.server, error)
            hopeless = isinstance(error, ChannelGone)
        except Exception:
            log.exception("%s in server %d failed.", waiting.kind, waiting.server)
        is_over = done or hopeless or waiting.failures >= retries.MOST_FAILURES
        async with self._database.write(waiting.server) as tx:
            if is_over:
                await outbox.remove(tx, waiting)
            else:
                retry_at = self._now() + retries.wait_after(waiting.failures)
                await outbox.put_off(tx, waiting, retry_at)
                await self.posts.keep(tx, waiting)
        if is_over:
            self.posts.close(waiting)
        return done
