"""The worker's side: its start and its jobs. To keep it small, this imports only the rules."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from rules.games import GAMES
from rules.games.coach import Advice, InParts, Level, Review, coach_of, review_in_parts
from rules.games.game import Move, Position
from rules.games.match import Step

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

put_aside: dict[int, InParts[Any]] = {}
"""Unfinished work, by its ticket."""


class Lost(Exception):
    """The worker that had begun this work is gone."""


def settle_in() -> None:
    """A worker leaves stopping to the bot, and must not outlive it, even after kill -9."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    bot = multiprocessing.parent_process()
    assert bot
    bot.join()
    os._exit(0)


def one_slice(
    ticket: int, seconds: float, begin: Callable[[], InParts[Any]] | None
) -> tuple[bool, Any]:
    """Whether the work has finished, and then its answer."""
    work = begin() if begin else put_aside.pop(ticket, None)
    if work is None:
        raise Lost
    until = time.perf_counter() + seconds
    try:
        next(work)
        while time.perf_counter() < until:
            next(work)
    except StopIteration as finished:
        return True, finished.value
    put_aside[ticket] = work
    return False, None


def choose(game: str, position: Position, seat: int, level: Level) -> Move:
    # Seeded by the position, so that a move made again after a crash is the same move.
    return coach_of(GAMES[game]).choose(position, seat, level, Random(repr(position)))


def advise(game: str, position: Position, seat: int) -> Advice:
    return coach_of(GAMES[game]).advise(position, seat)


def par(game: str, start: Position) -> float | None:
    par_from = getattr(coach_of(GAMES[game]), "par", None)
    return float(par_from(start)) if par_from else None


def review(game: str, steps: Sequence[Step], seat: int) -> InParts[Review]:
    return review_in_parts(coach_of(GAMES[game]), steps, seat)
