"""Presses that queue at one table, whose moves can be written in one transaction.

Each queues for the database as any writer does. One that gets its turn may take those behind it
out of the queue and make their moves too. They hear how it went once it has committed.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.visitor import Visitor
from rules.refusal import Refusal
from rules.table import actions
from storage.database import Unavailable
from storage.sitting import Sitting

_MOST_FOLLOWERS = 49


@dataclass(eq=False)
class Press:
    visitor: Visitor
    number: int
    intent: Callable[[int], actions.Action]
    alone: bool = False
    """A transaction that it shared has failed, perhaps through its fault."""
    followers: list["Press"] = field(default_factory=list)
    taken: bool = False
    outcome: Sitting | Refusal | Unavailable | None = None
    ended: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def table(self) -> tuple[int, int]:
        return self.visitor.server, self.number


class Presses:
    """`write` waits for the database, says `has_its_turn`, and returns after the commit."""

    def __init__(self, write: Callable[[Press], Awaitable[Sitting]]) -> None:
        self._write = write
        self._waiting: dict[tuple[int, int], dict[Press, asyncio.Timeout]] = {}

    async def serve(self, press: Press) -> Sitting:
        try:
            async with asyncio.timeout(None) as wait:
                self._waiting.setdefault(press.table, {})[press] = wait
                press.outcome = await self._write(press)
        except BaseException as error:
            # One of them may be at fault, so each tries alone. No move can be made twice.
            failure = error if isinstance(error, Unavailable) else None
            for follower in press.followers:
                follower.outcome = failure
            to_retry = press.followers and not failure
            if not (isinstance(error, Exception) and (press.taken or to_retry)):
                raise
        finally:
            self._leave_the_queue(press)
            for follower in press.followers:
                follower.ended.set()
        if press.taken:
            await press.ended.wait()
        if press.outcome is None:
            return await self.serve(Press(press.visitor, press.number, press.intent, alone=True))
        if isinstance(press.outcome, Exception):
            raise press.outcome
        return press.outcome

    def has_its_turn(self, press: Press) -> None:
        self._leave_the_queue(press)

    def next_behind(self, leader: Press) -> Press | None:
        press = next(iter(self._waiting.get(leader.table, ())), None)
        if press is None or press.alone or leader.alone:
            return None
        return press if len(leader.followers) < _MOST_FOLLOWERS else None

    def take(self, leader: Press, press: Press) -> None:
        """Cut its own wait for the database short. The leader must give it an `outcome`."""
        self._waiting[press.table][press].reschedule(0)
        self._leave_the_queue(press)
        press.taken = True
        leader.followers.append(press)

    def _leave_the_queue(self, press: Press) -> None:
        queue = self._waiting.get(press.table, {})
        if queue.pop(press, None) and not queue:
            del self._waiting[press.table]
