"""Refuses a request that Discord would keep waiting for long, so that it can be tried later.

discord.py's `max_ratelimit_timeout` is no use for this. It refuses every request to a bucket that
resets later than that, however many the bucket has left.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from http import HTTPStatus
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.client.pacing import is_by_token

LONGEST_WAIT = 30


class _LastAnswer(NamedTuple):
    """One after which its bucket has nothing left for a long while."""

    wait: float
    made: int | None


_last_answer: ContextVar[asyncio.Future[_LastAnswer]] = ContextVar("last_answer")


def watch(trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
    """For the client's session."""
    trace.on_request_end.append(_look_at)
    return trace


async def _look_at(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
    response = request.response
    if is_by_token(request.url.raw_path) or (wait := _wait_after(response)) <= LONGEST_WAIT:
        return
    await response.read()  # which frees the connection
    if last := _last_answer.get(None):
        made = int((await response.json())["id"]) if response.ok else None
        if not last.done():
            last.set_result(_LastAnswer(wait, made))
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        raise discord.RateLimited(wait)


def _wait_after(response: aiohttp.ClientResponse) -> float:
    headers = response.headers
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        # Without Via it is a ban, which discord.py raises by itself.
        return float(headers.get("Retry-After", 0)) if "Via" in headers else 0
    is_used_up = headers.get("X-RateLimit-Remaining") == "0"
    return float(headers.get("X-RateLimit-Reset-After", 0)) if is_used_up else 0


class SlowBucket:
    """For making things of which Discord allows only so many in some minutes.

    discord.py holds back the answer that empties a bucket until the bucket resets, and must never
    be cancelled. So that request is left to sleep, and what it made is read from its answer.
    """

    def __init__(self) -> None:
        self._turns = WeakValueDictionary[int, asyncio.Lock]()
        self._asleep: dict[int, tuple[asyncio.Future[discord.abc.Snowflake], float]] = {}

    async def make(self, channel: int, ask: Callable[[], Awaitable[discord.abc.Snowflake]]) -> int:
        """Returns the new thing's id. Raises `discord.RateLimited`, or whatever `ask` does."""
        loop = asyncio.get_running_loop()
        async with self._turns.setdefault(channel, asyncio.Lock()):
            if channel in self._asleep:
                raise discord.RateLimited(max(1, self._asleep[channel][1] - loop.time()))
            last: asyncio.Future[_LastAnswer] = loop.create_future()
            listening = _last_answer.set(last)
            request = asyncio.ensure_future(ask())
            _last_answer.reset(listening)
            either: list[asyncio.Future[Any]] = [request, last]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if request.done():
                return request.result().id
            wait, made = last.result()
            self._asleep[channel] = request, loop.time() + wait
            request.add_done_callback(lambda _: self._wake(channel))
            if made is None:
                raise discord.RateLimited(wait)
            return made

    def _wake(self, channel: int) -> None:
        request, _ = self._asleep.pop(channel)
        if not request.cancelled():
            request.exception()  # its caller has been told already
