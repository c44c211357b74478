"""Runs the coaches in processes of their own, so that no table waits for another's sums."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from random import Random
from typing import Any, TypeVar

from bot.limits import Busy
from rules.coach import Advice, Level, Review, coach_of
from rules.dice import Dice
from rules.game import Move, Position
from rules.games import GAMES
from rules.match import Step
from rules.table import Entry, replay

T = TypeVar("T")

MOST_QUESTIONS_WAITING = 30


def own_process() -> Executor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)


class Thinker:
    """Computers' moves have one worker and players' questions another. Each starts when needed."""

    def __init__(self, new_worker: Callable[[], Executor] = own_process) -> None:
        self._new_worker = new_worker
        self._workers: dict[str, Executor] = {}
        self._questions = 0

    async def choose(self, game: str, position: Position, seat: int, level: Level) -> Move:
        return await self._run("moves", _choose, game, position, seat, level)

    async def advise(self, game: str, position: Position, seat: int) -> Advice:
        return await self.ask(_advise, game, position, seat)

    async def review(self, game: str, steps: Sequence[Step], seat: int) -> Review:
        return await self.ask(_review, game, steps, seat)

    async def ask(self, function: Callable[..., T], *args: Any) -> T:
        """Any slow, pure function that can be pickled."""
        if self._questions >= MOST_QUESTIONS_WAITING:
            raise Busy
        self._questions += 1
        try:
            return await self._run("questions", function, *args)
        finally:
            self._questions -= 1

    def close(self) -> None:
        while self._workers:
            self._workers.popitem()[1].shutdown(wait=False, cancel_futures=True)

    async def _run(self, lane: str, function: Callable[..., T], *args: Any) -> T:
        if lane not in self._workers:
            self._workers[lane] = self._new_worker()
        worker = self._workers[lane]
        try:
            return await asyncio.get_running_loop().run_in_executor(worker, function, *args)
        except BrokenExecutor:
            if self._workers.get(lane) is worker:
                del self._workers[lane]
            raise


def steps_in(log: Sequence[Entry], dice: Dice) -> list[Step]:
    return [step for outcome in replay(log, dice) for step in outcome.steps]


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to the bot, and must not outlive it, even after kill -9."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()


def _choose(game: str, position: Position, seat: int, level: Level) -> Move:
    # Seeded by the position, so that a move made again after a crash is the same move.
    return coach_of(GAMES[game]).choose(position, seat, level, Random(repr(position)))


def _advise(game: str, position: Position, seat: int) -> Advice:
    return coach_of(GAMES[game]).advise(position, seat)


def _review(game: str, steps: Sequence[Step], seat: int) -> Review:
    return coach_of(GAMES[game]).review(steps, seat)
