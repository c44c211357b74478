"""The daily box: three turns of the pub's game, with the same dice for everybody.

An attempt is a log of entries, which is a stored format. Each is a move as text, `lapse` for a
turn that the day's end cut short, or `seal` and the hash of a secret that has taken over.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from rules.dice import DerivedDice, Dice, resealed
from rules.games.coach import coach_of
from rules.games.game import Move, Setting, in_rounds
from rules.games.match import Absent, Event, Match, Moved, Step, advance
from rules.table import Phase, Seat, Table, Terms
from rules.table.state import Result
from rules.table.terms import PUB_GAME
from rules.table.tuning import Tuning

TURNS = 3
SEAT = 0
TERMS = Terms(PUB_GAME, {"rounds": TURNS}, tuning=Tuning())
"""Under 1.0's defaults for ever, so that every old attempt replays."""
RULES = TERMS.game.rules(TERMS.chosen, Setting())

_DICE_A_TURN, _DICE_A_ROLL = 100, 2
_LAPSE, _SEAL = "lapse", "seal "
_NEAR = 1.0
"""A choice that costs fewer points than this is close."""


class Grade(StrEnum):
    """How good one choice was. The values are stored."""

    BEST = "b"
    CLOSE = "c"
    POOR = "p"


class Verdict(NamedTuple):
    grades: tuple[tuple[Grade, ...], ...]
    """By turn. A move that was the only one on offer has none."""
    expert: int
    """The total that best play makes with the same dice."""

    @property
    def choices(self) -> int:
        return sum(map(len, self.grades))

    @property
    def best(self) -> int:
        return sum(turn.count(Grade.BEST) for turn in self.grades)


class Run(NamedTuple):
    """An attempt, as far as it has gone."""

    match: Match
    steps: tuple[Step, ...] = ()
    log: tuple[str, ...] = ()

    @classmethod
    def begin(cls, salt: str) -> "Run":
        return cls(Match(RULES.begin(1, SEAT), salt, (0,)))

    @property
    def total(self) -> int:
        return in_rounds(self.match.position).total(SEAT)

    def after(self, entries: Iterable[str], dice: Dice) -> "Run":
        """Refuses a move that is not on offer."""
        match, steps, log = self
        for entry in entries:
            log = (*log, entry)
            if entry.startswith(_SEAL):
                match = replace(match, salt=resealed(match.salt, entry.removeprefix(_SEAL)))
                continue
            event = Absent(frozenset({SEAT})) if entry == _LAPSE else Moved(SEAT, Move.parse(entry))
            steps = (*steps, advance_in_step(match, event, dice))
            match = steps[-1].after
        return Run(match, steps, log)

    def lapsed(self, dice: Dice) -> "Run":
        """A turn that was begun scores as it stands, and one that was not scores a whole box."""
        run = self
        while not run.match.over:
            run = run.after([_LAPSE], dice)
        return run

    def as_table(self, commitment: str) -> Table:
        """For the record, whose format is that of a table's game."""
        table = Table(0, TERMS, commitment, 0, seats=(Seat(1),), match=self.match)
        if self.match.over:
            return replace(table, phase=Phase.SETTLED, result=Result((1,), (0,), ()))
        return replace(table, phase=Phase.PLAYING)


def advance_in_step(match: Match, event: Event, dice: Dice) -> Step:
    """As `advance`, but roll n of turn t begins at die 100t + 2n, whatever was thrown before."""
    step = advance(match, event, dice)
    position, (thrown,) = step.after.position, step.after.thrown
    next_die = max(thrown + -thrown % _DICE_A_ROLL, position.turn * _DICE_A_TURN)
    return step._replace(after=replace(step.after, thrown=(next_die,)))


def seal_entry(secret: bytes) -> str:
    return _SEAL + DerivedDice(secret).commitment


def judge(steps: Sequence[Step], dice: Dice) -> Verdict:
    """Slow: call it off the event loop."""
    coach = coach_of(TERMS.game)
    grades: list[list[Grade]] = [[] for _ in range(TURNS)]
    for before, event, _, _ in steps:
        if isinstance(event, Moved) and before.position.moves(SEAT)[1:]:
            cost = dict(coach.advise(before.position, SEAT).choices)[event.move]
            grade = Grade.POOR if cost >= _NEAR else Grade.CLOSE if cost else Grade.BEST
            grades[before.position.turn].append(grade)
    expert = Run.begin(steps[-1].after.salt)
    while not expert.match.over:
        expert = expert.after(
            [str(coach.advise(expert.match.position, SEAT).choices[0].move)], dice
        )
    return Verdict(tuple(map(tuple, grades)), expert.total)
