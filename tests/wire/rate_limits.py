"""How often a bot may ask: a bucket for each route, and one for all requests."""

from __future__ import annotations

import math
import time
import zlib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import NamedTuple

from .model import ApiError

OLD_MESSAGE = 3600.0
_NEW_THREAD = "POST /channels/{channel}/threads"


class Rate(NamedTuple):
    requests: int
    seconds: float


class RateLimited(ApiError):
    def __init__(self, retry_after: float, scope: str = "user", code: int = 0) -> None:
        super().__init__(429, code, "You are being rate limited.")
        self.retry_after, self.scope = retry_after, scope

    @property
    def headers(self) -> dict[str, str]:
        headers = {"Retry-After": str(math.ceil(self.retry_after)), "X-RateLimit-Scope": self.scope}
        return headers | ({"X-RateLimit-Global": "true"} if self.scope == "global" else {})


@dataclass
class _Window:
    remaining: int
    ends: float

    @property
    def reset_after(self) -> float:
        """Rounded up, so that a bot which waits this long is never early."""
        return max(1, math.ceil((self.ends - time.monotonic()) * 1000)) / 1000

    def take(self) -> bool:
        if not self.remaining:
            return False
        self.remaining -= 1
        return True


class RateLimits:
    """Discord publishes only the global rate. A test may change any of them."""

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self.overall = Rate(50, 1)
        self.routes = {  # the first that matches
            "POST /channels/*/messages": Rate(5, 5),
            "PATCH /channels/*/messages/*": Rate(5, 5),
            "PUT /guilds/*/members/*": Rate(10, 10),
            "DELETE /guilds/*/members/*": Rate(10, 10),
            "* /webhooks/*": Rate(5, 2),
            "*": Rate(5, 1),
        }
        self.threads = Rate(50, 300)  # for the whole bot, even while the others are off
        self.old_edits = Rate(3, 30)  # in one channel
        self._windows: dict[object, _Window] = {}
        self._sweep_at = 1000

    def admit(self, route: str, args: dict[str, str], headers: dict[str, str]) -> None:
        """Count a request and add its bucket to `headers`, or raise RateLimited."""
        if self.enabled and "token" not in args:
            overall = self._window("overall", self.overall)
            if not overall.take():
                raise RateLimited(overall.reset_after, "global")
        if route == _NEW_THREAD:
            self._count(route, None, self.threads, headers)
        elif self.enabled and not route.startswith("POST /interactions/"):
            rate = next(rate for like, rate in self.routes.items() if fnmatchcase(route, like))
            resource = args.get("channel") or args.get("guild") or args.get("token")
            self._count(route, resource, rate, headers)

    def _count(self, route: str, resource: str | None, rate: Rate, headers: dict[str, str]) -> None:
        window = self._window((route, resource), rate)
        admitted = window.take()
        headers |= {
            "X-RateLimit-Limit": str(rate.requests),
            "X-RateLimit-Remaining": str(window.remaining),
            "X-RateLimit-Reset": f"{time.time() + window.reset_after:.3f}",
            "X-RateLimit-Reset-After": str(window.reset_after),
            "X-RateLimit-Bucket": f"{zlib.crc32(route.encode()):08x}",
        }
        if not admitted:
            raise RateLimited(window.reset_after)

    def admit_old_edit(self, channel_id: int) -> None:
        """No header warns of this limit, and it holds even while the others are off."""
        window = self._window(("old edits", channel_id), self.old_edits)
        if not window.take():
            raise RateLimited(window.reset_after, code=30046)

    def _window(self, key: object, rate: Rate) -> _Window:
        now = time.monotonic()
        if len(self._windows) > self._sweep_at:  # each token has its own, so they pile up
            self._windows = {k: window for k, window in self._windows.items() if window.ends > now}
            self._sweep_at = 1000 + 2 * len(self._windows)
        if key not in self._windows or self._windows[key].ends <= now:
            self._windows[key] = _Window(rate.requests, now + rate.seconds)
        return self._windows[key]
