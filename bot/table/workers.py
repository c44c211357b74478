"""Runs the coaches in processes of their own, so that no table waits for another's sums."""

import asyncio
import itertools
import logging
import multiprocessing
import signal
import sys
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar, TypeVarTuple, cast

from bot.limits import Busy
from bot.table import _jobs
from bot.table._turns import FairTurns
from rules.games.coach import Advice, InParts, Level, Review
from rules.games.game import Move, Position
from rules.games.match import Step
from rules.refusal import Refusal
from rules.text.messages import msg
from storage.database import NO_SERVER

T = TypeVar("T")
_Args = TypeVarTuple("_Args")

log = logging.getLogger(__name__)

MOST_QUESTIONS_WAITING = 30
"""From one server, so that a crowd there turns nobody away elsewhere."""
_MOST_WAITING_IN_ALL = 300
_SLICE = 0.05
"""Seconds after which work in parts gives way to whoever is waiting."""
_PATIENCE = 60.0
"""Seconds for one job, not counting its wait. The slowest honest one takes under ten."""
_CLOSING = 0.5


class _OwnProcess(ProcessPoolExecutor):
    """Not `multiprocessing.Pool`, which never notices that a job's worker has died."""

    def __init__(self) -> None:
        super().__init__(1, multiprocessing.get_context("spawn"), _jobs.settle_in)
        others = multiprocessing.active_children()
        with _stop_signals_held():
            self.submit(int)  # the first job starts the process
        self._own = set(multiprocessing.active_children()).difference(others)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Ends the job under way too, which Python would wait for as it exits."""
        for process in self._own:
            process.kill()
        # Python prints an error if it exits while an executor is closing its pipes. That takes
        # a moment, but can hang if the worker was killed in the middle of a message.
        finish = partial(super().shutdown, wait=True, cancel_futures=cancel_futures)
        closing = threading.Thread(target=finish, daemon=True)
        closing.start()
        closing.join(None if wait else _CLOSING)


class _Lane:
    """One worker, given one job at a time, and replaced if it hangs or dies."""

    def __init__(self, new_worker: Callable[[], Executor], patience: float) -> None:
        self._new_worker, self._patience = new_worker, patience
        self._worker: Executor | None = None
        self._turns = FairTurns()
        self._closed = False

    async def run(self, server: int, function: Callable[[*_Args], T], *args: *_Args) -> T:
        async with self._turns.turn(server):
            # It may have died while idle, through no fault of this job's.
            with suppress(BrokenExecutor):
                return await self._attempt(function, *args)
            return await self._attempt(function, *args)

    def close(self) -> None:
        self._closed = True
        self._dismiss()

    async def _attempt(self, function: Callable[[*_Args], T], *args: *_Args) -> T:
        if self._closed:
            raise asyncio.CancelledError
        worker = self._worker = self._worker or self._new_worker()
        try:
            # Not `run_in_executor`, which the demo wraps in what cannot be pickled.
            job = asyncio.wrap_future(worker.submit(function, *args))
            return await asyncio.wait_for(job, self._patience)
        except BrokenExecutor:
            self._dismiss()
            raise
        except TimeoutError:
            log.warning("A coach's worker hung for %g seconds, and is replaced.", self._patience)
            self._dismiss()
            raise Refusal(
                msg("That took too long to work out. Please try again."), code="too-slow"
            ) from None

    def _dismiss(self) -> None:
        if self._worker:
            self._worker.shutdown(wait=False, cancel_futures=True)
            self._worker = None


class Workers:
    """Computers' moves have one worker and players' questions another. Each starts when needed.

    Servers take turns at each worker, and long work is done in slices, so none holds up another.
    """

    def __init__(
        self, new_worker: Callable[[], Executor] = _OwnProcess, *, patience: float = _PATIENCE
    ) -> None:
        self._lanes: dict[str, _Lane] = defaultdict(lambda: _Lane(new_worker, patience))
        self._questions = Counter[int]()

    async def choose(
        self, game: str, position: Position, seat: int, level: Level, *, server: int = NO_SERVER
    ) -> Move:
        return await self._lanes["moves"].run(server, _jobs.choose, game, position, seat, level)

    async def advise(
        self, game: str, position: Position, seat: int, *, server: int = NO_SERVER
    ) -> Advice:
        return await self.ask(_jobs.advise, game, position, seat, server=server)

    async def par(self, game: str, start: Position, *, server: int = NO_SERVER) -> float | None:
        return await self.ask(_jobs.par, game, start, server=server)

    async def review(
        self, game: str, steps: Sequence[Step], seat: int, *, server: int = NO_SERVER
    ) -> Review:
        return await self.ask_in_parts(_jobs.review, game, steps, seat, server=server)

    async def ask(
        self, function: Callable[[*_Args], T], *args: *_Args, server: int = NO_SERVER
    ) -> T:
        """Any slow, pure function that can be pickled."""
        with self._place_for(server) as lane:
            return await lane.run(server, function, *args)

    async def ask_in_parts(
        self, work: Callable[[*_Args], InParts[T]], *args: *_Args, server: int = NO_SERVER
    ) -> T:
        """The same for long work, which waits in the worker between its slices."""
        with self._place_for(server) as lane:
            # If the worker is replaced between two slices, the work begins again, once.
            with suppress(_jobs.Lost):
                return cast("T", await _slice_by_slice(lane, server, partial(work, *args)))
            return cast("T", await _slice_by_slice(lane, server, partial(work, *args)))

    @contextmanager
    def _place_for(self, server: int) -> Iterator[_Lane]:
        waiting = self._questions
        if waiting[server] >= MOST_QUESTIONS_WAITING or waiting.total() >= _MOST_WAITING_IN_ALL:
            raise Busy
        waiting[server] += 1
        try:
            yield self._lanes["questions"]
        finally:
            waiting -= Counter([server])

    def close(self) -> None:
        """Stop the workers at once. Whoever is waiting for one is cancelled."""
        while self._lanes:
            self._lanes.popitem()[1].close()


_tickets = itertools.count()


async def _slice_by_slice(lane: _Lane, server: int, begin: Callable[[], InParts[Any]]) -> Any:
    ticket = next(_tickets)
    finished, answer = await lane.run(server, _jobs.one_slice, ticket, _SLICE, begin)
    while not finished:
        finished, answer = await lane.run(server, _jobs.one_slice, ticket, _SLICE, None)
    return answer


@contextmanager
def _stop_signals_held() -> Iterator[None]:
    """A process started meanwhile inherits this, so Ctrl-C cannot catch it still loading."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _jobs.STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
