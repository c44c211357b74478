"""Keeps the bot inside Discord's limit of 50 requests a second, with players' requests first."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextvars import ContextVar

import aiohttp

REQUESTS_A_SECOND = 45
"""The rest is for requests that the network bunches together."""

can_wait = ContextVar("can_wait", default=False)
"""Set in the clock's tasks, where nobody is waiting for an answer."""

_SHARE_OF_THE_CLOCK = 0.85
_SHORT_AT = 0.6
"""Of the limit. It is below the clock's share, so the clock can save before it has to wait."""


def is_by_token(path: str) -> bool:
    """Whether a request is made with an interaction's token, and so outside the bot's limits."""
    return "/interactions/" in path or "/webhooks/" in path


class Pacer:
    """`share` is this process's part of the limit, which is for the whole bot."""

    def __init__(self, share: Callable[[], float] = lambda: 1.0) -> None:
        self.a_second: float = REQUESTS_A_SECOND
        self._share = share
        self._sent: deque[float] = deque()
        self._queues = {False: asyncio.Lock(), True: asyncio.Lock()}

    def watch(self, trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
        """For the client's session, where it also sees the requests that discord.py repeats."""

        async def pace(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
            if not is_by_token(request.url.raw_path):
                await self.wait()

        trace.on_request_start.append(pace)
        return trace

    def is_running_short(self) -> bool:
        return self._sent_lately() >= self.a_second * self._share() * _SHORT_AT

    async def wait(self) -> None:
        patient = can_wait.get()
        most = max(1, self.a_second * self._share() * (_SHARE_OF_THE_CLOCK if patient else 1))
        async with self._queues[patient]:
            while self._sent_lately() + 1 > most:
                await asyncio.sleep(self._sent[0] + 1 - time.monotonic())
            self._sent.append(time.monotonic())

    def _sent_lately(self) -> int:
        a_second_ago = time.monotonic() - 1
        while self._sent and self._sent[0] <= a_second_ago:
            self._sent.popleft()
        return len(self._sent)
