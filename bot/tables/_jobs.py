"""The worker's side: its loop and its jobs. To keep it small, this imports only the rules."""

import hashlib
import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from random import Random
from typing import Any, BinaryIO

from rules.coach import Advice, InParts, Level, Review, coach_of, review_in_parts
from rules.dice import Dice
from rules.game import Move, Position
from rules.games import GAMES
from rules.match import Match, Moved, Step, advance
from rules.table import Entry, replay

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

Question = tuple[bytes, int, Level]
"""Stands for a position, a seat and a level, in little memory."""

put_aside: dict[int, InParts[Any]] = {}
"""Unfinished work, by its ticket."""


class Lost(Exception):
    """The worker that had begun this work is gone."""


def serve(questions: BinaryIO, answers: BinaryIO) -> None:
    """A worker leaves stopping to the bot, and must not outlive it, even after kill -9."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    jobs = SimpleQueue[bytes]()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(questions))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        pickle.dump(_do(jobs.get()), answers)
        answers.flush()


def _do(job: bytes) -> bytes:
    """Whether it went well, and then its answer or its error."""
    try:
        return pickle.dumps((True, pickle.loads(job)()))
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return pickle.dumps((False, error))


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


def question(position: Position, seat: int, level: Level) -> Question:
    return hashlib.blake2s(repr(position).encode()).digest(), seat, level


def foresee(game: str, match: Match, seat: int, level: Level, dice: Dice) -> dict[Question, Move]:
    """The choices of a computer's turn. It is shown each roll only as it falls."""
    choices, turn = {}, match.position.turn
    while seat in match.due and (position := match.position).turn == turn:
        move, *others = position.moves(seat)
        if others:
            move = choices[question(position, seat, level)] = choose(game, position, seat, level)
        match = advance(match, Moved(seat, move), dice).after
    return choices


def advise(game: str, position: Position, seat: int) -> Advice:
    return coach_of(GAMES[game]).advise(position, seat)


def review(game: str, steps: Sequence[Step], seat: int) -> InParts[Review]:
    return review_in_parts(coach_of(GAMES[game]), steps, seat)


def steps_in_parts(log: Sequence[Entry], dice: Dice) -> InParts[list[Step]]:
    steps: list[Step] = []
    for outcome in replay(log, dice):
        steps += outcome.steps
        yield
    return steps
