"""One drawing at a time for each message, so that an older state never covers a newer one."""

import asyncio
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from discord import Interaction

from cogs.kit import replies


@dataclass
class MessageLock:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0
    drawn: int = -1
    """The version that is showing."""
    waited: bool = False
    """Whether its present user had to wait, in which case what it draws may have moved on."""


class MessageLocks:
    def __init__(self) -> None:
        self._in_use: dict[Hashable, MessageLock] = {}
        self._resting_until: dict[Hashable, float] = {}

    @asynccontextmanager
    async def take(
        self, key: Hashable, interaction: Interaction | None = None
    ) -> AsyncIterator[MessageLock]:
        """An interaction that must wait for its turn is acknowledged first."""
        held = self._in_use.setdefault(key, MessageLock())
        waits = held.users > 0 or self._rest_left(key) > 0
        held.users += 1
        try:
            if waits and interaction:
                await replies.acknowledge(interaction)
            async with held.lock:
                held.waited = waits or bool(interaction and replies.is_late(interaction))
                yield held
        finally:
            held.users -= 1
            if not held.users:
                del self._in_use[key]

    def rest(self, key: Hashable, seconds: float) -> None:
        """Have the next painter leave this long after the one who has just finished."""
        # Not the loop's time: in the demo, a press and the clock each see a different one.
        now = time.perf_counter()
        self._resting_until = {k: until for k, until in self._resting_until.items() if until > now}
        self._resting_until[key] = now + seconds

    async def rested(self, key: Hashable) -> None:
        if left := self._rest_left(key):
            await asyncio.sleep(left)

    def _rest_left(self, key: Hashable) -> float:
        return max(0.0, self._resting_until.get(key, 0) - time.perf_counter())
