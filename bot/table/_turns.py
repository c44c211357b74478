"""A lock that goes round the servers which want it, however many from each are waiting."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class FairTurns:
    def __init__(self) -> None:
        self._queues: dict[int, deque[asyncio.Event]] = {}
        """The first in the first queue has the turn."""

    @asynccontextmanager
    async def turn(self, server: int) -> AsyncIterator[None]:
        called, queue = asyncio.Event(), self._queues.setdefault(server, deque())
        queue.append(called)
        self._call_next()
        try:
            await called.wait()
            yield
        finally:
            queue.remove(called)
            if called.is_set() or not queue:
                del self._queues[server]
                if queue:
                    self._queues[server] = queue
            self._call_next()

    def _call_next(self) -> None:
        if queue := next(iter(self._queues.values()), None):
            queue[0].set()
