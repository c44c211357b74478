"""The nonces of recent messages, by which Discord drops a repeat."""

from __future__ import annotations

import time

from . import limits
from .messages import Message
from .model import Json

NONCE_LIFE = 3 * 60.0


class Nonces:
    def __init__(self) -> None:
        self._seen: dict[str, tuple[float, Message]] = {}  # the oldest first

    def repeated_by(self, body: Json) -> Message | None:
        """The earlier message that is given back in place of this one."""
        nonce = str(body.get("nonce") or "")
        limits.sized("nonce", nonce, 25)
        too_old = time.monotonic() - NONCE_LIFE
        while self._seen and self._seen[oldest := next(iter(self._seen))][0] < too_old:
            del self._seen[oldest]
        return self._seen[nonce][1] if body.get("enforce_nonce") and nonce in self._seen else None

    def note(self, body: Json, message: Message) -> None:
        if nonce := body.get("nonce"):
            self._seen.setdefault(str(nonce), (time.monotonic(), message))

    def age(self, seconds: float) -> None:
        self._seen = {nonce: (at - seconds, sent) for nonce, (at, sent) in self._seen.items()}
