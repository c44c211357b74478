"""Presses that queue at one contest, and can be written in one transaction.

Each queues for the database as any writer does. One that gets its turn may take those behind it
out of the queue and act for them too. They hear how it went once it has committed.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from bot.visitor import Visitor
from rules.refusal import Refusal
from storage.database import Unavailable

_MOST_FOLLOWERS = 49

_R = TypeVar("_R")


@dataclass(eq=False)
class Press(Generic[_R]):
    visitor: Visitor
    number: int
    intent: Callable[..., Awaitable[Any]]
    receipt: int | None
    alone: bool = False
    """A transaction that it shared has failed, perhaps through its fault."""
    followers: list["Press[_R]"] = field(default_factory=list)
    taken: bool = False
    outcome: _R | Refusal | Unavailable | None = None
    ended: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def contest(self) -> tuple[int, int]:
        return self.visitor.server, self.number


class Presses(Generic[_R]):
    """`write` waits for the database, says `has_its_turn`, and returns after the commit."""

    def __init__(self, write: Callable[[Press[_R]], Awaitable[_R]]) -> None:
        self._write = write
        self._waiting: dict[tuple[int, int], dict[Press[_R], asyncio.Timeout]] = {}

    async def serve(self, press: Press[_R]) -> _R:
        try:
            async with asyncio.timeout(None) as wait:
                self._waiting.setdefault(press.contest, {})[press] = wait
                press.outcome = await self._write(press)
        except BaseException as error:
            # One of them may be at fault, so each tries alone. None can count twice.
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
            return await self.serve(
                Press(press.visitor, press.number, press.intent, press.receipt, alone=True)
            )
        if isinstance(press.outcome, Exception):
            raise press.outcome
        return press.outcome

    def has_its_turn(self, press: Press[_R]) -> None:
        self._leave_the_queue(press)

    def take_next(self, leader: Press[_R]) -> Press[_R] | None:
        """Cuts its own wait for the database short. The leader must give it an `outcome`."""
        press = next(iter(self._waiting.get(leader.contest, ())), None)
        if press is None or press.alone or leader.alone or len(leader.followers) >= _MOST_FOLLOWERS:
            return None
        self._waiting[press.contest][press].reschedule(0)
        self._leave_the_queue(press)
        press.taken = True
        leader.followers.append(press)
        return press

    def _leave_the_queue(self, press: Press[_R]) -> None:
        queue = self._waiting.get(press.contest, {})
        if queue.pop(press, None) and not queue:
            del self._waiting[press.contest]
