"""Tells whether a request that failed may still have taken effect, and stops its repeats.

discord.py repeats a request after a 5xx or a broken connection, and raises only the last error.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

import aiohttp


class AnswerLost(aiohttp.ClientError):
    """The request may have taken effect, so it is not made again."""


@dataclass
class Requests:
    repeat_until: float
    not_refused: int = 0

    @property
    def may_have_landed(self) -> bool:
        return self.not_refused > 0


_watched: ContextVar[Requests] = ContextVar("watched")


@contextmanager
def watched(repeat_for: float | None) -> Iterator[Requests]:
    """Around one call to discord.py. After so many seconds, a doubtful request is its last."""
    requests = Requests(math.inf if repeat_for is None else time.monotonic() + repeat_for)
    watching = _watched.set(requests)
    try:
        yield requests
    finally:
        _watched.reset(watching)


def watch(trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
    """For the client's session."""
    trace.on_request_start.append(_begun)
    trace.on_request_headers_sent.append(_sent)
    trace.on_request_end.append(_answered)
    return trace


async def _begun(*_: object) -> None:
    requests = _watched.get(None)
    if requests and requests.may_have_landed and time.monotonic() >= requests.repeat_until:
        raise AnswerLost


async def _sent(*_: object) -> None:
    if requests := _watched.get(None):
        requests.not_refused += 1


async def _answered(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
    if (requests := _watched.get(None)) and 400 <= request.response.status < 500:
        requests.not_refused -= 1
