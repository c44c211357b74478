"""What a game's strategy offers. It sees positions, and never the table's secret."""

from collections.abc import Generator, Sequence
from enum import StrEnum
from importlib import import_module
from random import Random
from typing import NamedTuple, Protocol, TypeVar, cast

from rules.games.game import Game, Move, Position
from rules.games.match import Step
from rules.text.messages import Number, msg, msg_in, msg_n

P_contra = TypeVar("P_contra", contravariant=True)
T = TypeVar("T")

InParts = Generator[None, None, T]
"""Slow work, which yields wherever it can be put aside for something more urgent."""


class Level(StrEnum):
    NOVICE = "novice"
    REGULAR = "regular"
    EXPERT = "expert"


LEVEL_NAMES = {
    Level.NOVICE: msg_in("a computer player", "Novice"),
    Level.REGULAR: msg_in("a computer player", "Regular"),
    Level.EXPERT: msg_in("a computer player", "Expert"),
}


class Unit(StrEnum):
    """What a coach's figures measure."""

    POINTS = "points"
    TURNS = "turns"
    POT = "% of the pot"
    CHANCE = "% chance to win"

    @property
    def unstaked(self) -> "Unit":
        """For a table with no pot, where a share of it can only mean a chance of winning."""
        return Unit.CHANCE if self is Unit.POT else self

    def of(self, value: float) -> str:
        """To two decimal places where it needs them, such as "1.25 points"."""
        whole = round(value, 2) % 1 == 0
        figure: str = Number(value, 0 if whole else 2)
        # A fraction takes the plural.
        count = abs(round(value)) if whole else 2
        if 0 < value < 0.005:
            figure, count = msg("under {least}", least=Number(0.01, 2)), 2
        match self:
            case Unit.POINTS:
                return msg_n("{count} point", "{count} points", count, count=figure)
            case Unit.TURNS:
                return msg_n("{count} turn", "{count} turns", count, count=figure)
            case Unit.POT:
                return msg("{figure}% of the pot", figure=figure)
            case Unit.CHANCE:
                return msg("{figure}% chance to win", figure=figure)


class Choice(NamedTuple):
    move: Move
    cost: float
    """What it gives up against the best move, which costs 0."""


class Advice(NamedTuple):
    choices: tuple[Choice, ...]
    """Every legal move, best first."""
    unit: Unit
    outlook: str
    """One sentence on how things stand after the best move."""
    caveat: str = ""
    """One sentence on what is approximate. Empty when the advice is exact."""


class Mistake(NamedTuple):
    step: int
    """Its index among the game's steps."""
    played: Move | None
    """None for a timeout."""
    best: Move
    cost: float
    reason: str = ""
    """One sentence on why `best` was better, where there is a plain one."""


WINS_AT_ONCE = msg("It wins the game at once.")


class Review(NamedTuple):
    """One seat's game: `par + luck + skill == result`, all in `unit`."""

    par: float
    luck: float
    """In a chance of winning, this takes in the rivals' mistakes."""
    skill: float
    result: float
    unit: Unit
    low_is_good: bool
    mistakes: tuple[Mistake, ...]
    """Costliest first."""
    caveat: str = ""


class Coach(Protocol[P_contra]):
    """Met by the `coach` module in each game's folder. Slow: call it off the event loop.

    One whose review is slow also has `review_in_parts`, which is the same work as `InParts`.
    One whose game can be played alone also has `par`, which is what best play averages from a first
    position: points in a round, or turns in a race.
    """

    def choose(self, position: P_contra, seat: int, level: Level, chance: Random) -> Move:
        """A computer's move. `chance` is for the lapses of the lower levels."""

    def advise(self, position: P_contra, seat: int) -> Advice: ...

    def review(self, steps: Sequence[Step], seat: int) -> Review: ...


def coach_of(game: Game) -> Coach[Position]:
    """Loaded on first use, so that a bot whose players never ask for it never pays for numpy."""
    return cast("Coach[Position]", import_module(f"rules.games.{game.module}.coach"))


def review_in_parts(coach: Coach[Position], steps: Sequence[Step], seat: int) -> InParts[Review]:
    """In one part, if the coach has no smaller ones."""
    if in_parts := getattr(coach, "review_in_parts", None):
        return cast("Review", (yield from in_parts(steps, seat)))
    return coach.review(steps, seat)


def all_at_once(work: InParts[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as finished:
        return cast("T", finished.value)
