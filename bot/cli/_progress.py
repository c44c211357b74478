"""Shows on standard error how a long command is getting on. A short one shows nothing."""

import asyncio
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from storage.database.progress import Progress

_QUIET_FOR = 2.0
_ON_A_TERMINAL, _IN_A_LOG = 0.25, 10.0  # seconds between reports


@contextmanager
def reported() -> Iterator[Progress]:
    loop, began, in_place = asyncio.get_running_loop(), time.monotonic(), sys.stderr.isatty()
    doing, width = "Opening the database", 0
    timer: asyncio.TimerHandle

    def note(words: str) -> None:
        nonlocal doing
        doing = words

    def report() -> None:
        nonlocal timer, width
        line = f"{doing} ({time.monotonic() - began:.0f} s)"
        if in_place:
            line = line[: shutil.get_terminal_size().columns - 1]
            width = max(width, len(line))
        print(line.ljust(width), end="\r" if in_place else "\n", file=sys.stderr, flush=True)
        timer = loop.call_later(_ON_A_TERMINAL if in_place else _IN_A_LOG, report)

    timer = loop.call_later(_QUIET_FOR, report)
    try:
        yield note
    finally:
        timer.cancel()
        if width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)
