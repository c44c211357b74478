"""Keeps the bot inside Discord's limit of 50 requests a second, with players' requests first."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextvars import ContextVar
from enum import Enum, auto

import aiohttp

REQUESTS_A_SECOND = 45
"""The rest is for requests that the network bunches together."""


class Urgency(Enum):
    ANSWER = auto()
    """To a command or a press."""
    AWAITED = auto()
    """The clock's work that a player is waiting for."""
    CAN_WAIT = auto()


urgency = ContextVar("urgency", default=Urgency.ANSWER)

_SHARES = {Urgency.ANSWER: 1.0, Urgency.AWAITED: 0.85, Urgency.CAN_WAIT: 0.7}
"""A request waits while so much of the limit is in use, by requests of any urgency."""
_LEAST_SHARE = 0.1
"""What can wait is treated as awaited until it has had this much, so that it never starves."""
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
        self._sent_in_spare_time: deque[float] = deque()
        """Those of them that could wait."""
        self._queues = {each: asyncio.Lock() for each in Urgency}

    def watch(self, trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
        """For the client's session, where it also sees the requests that discord.py repeats."""

        async def pace(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
            if not is_by_token(request.url.raw_path):
                await self.wait()

        trace.on_request_start.append(pace)
        return trace

    def is_running_short(self) -> bool:
        """Requests that can wait do not count, since they give way."""
        pressing = _lately(self._sent) - _lately(self._sent_in_spare_time)
        return pressing >= self._most(_SHORT_AT)

    async def wait(self) -> None:
        if (mine := urgency.get()) is not Urgency.CAN_WAIT:
            await self._queue_as(mine)
            return
        spare, most = self._sent_in_spare_time, self._most(_SHARES[mine])
        async with self._queues[mine]:
            if _lately(spare):  # a burst would leave the others no room for a whole second
                await asyncio.sleep(spare[-1] + 1 / most - time.monotonic())
            while _lately(self._sent) + 1 > most and _lately(spare) + 1 > self._most(_LEAST_SHARE):
                await asyncio.sleep(1 / most)
            await self._queue_as(Urgency.AWAITED)
            spare.append(self._sent[-1])

    async def _queue_as(self, mine: Urgency) -> None:
        async with self._queues[mine]:
            while _lately(self._sent) + 1 > self._most(_SHARES[mine]):
                await asyncio.sleep(self._sent[0] + 1 - time.monotonic())
            self._sent.append(time.monotonic())

    def _most(self, share: float) -> float:
        return max(1, self.a_second * self._share() * share)


def _lately(sent: deque[float]) -> int:
    """How many were sent in the last second. The rest are forgotten."""
    a_second_ago = time.monotonic() - 1
    while sent and sent[0] <= a_second_ago:
        sent.popleft()
    return len(sent)
