"""What it is worth to stop: the one fitted part of the strategy.

A climber who needs `n` more columns has `base - softness * log(e)` turns to go. Each open column
has a weight that grows as its marker climbs, and `e` adds up the product of the weights over every
choice of `n` columns: a soft pick of the best `n`. Among rivals, each climber's turns to go give
a strength, and the chance of winning is one's share of the strength at the table.
"""

from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations, product
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from rules.games.cant_stop import fitted
from rules.games.cant_stop.mountain import COLUMNS, RUNNERS, Heights, Mountain

Floats = NDArray[np.float32]
Columns = tuple[int, ...]
"""In ascending order."""

TALLEST = 13
_LEAST = 1e-35
"""Added to `e`, which is 0 for a climber who has too few columns left to win."""
_DEAREST = 70
"""The most that `n` columns may cost together, so that their product fits in 32 bits."""


class Pace(NamedTuple):
    """Turns to go, on one mountain, for one number of columns still needed."""

    base: float
    softness: float
    weights: Floats
    """By column and room. A column with no room is closed, and weighs nothing."""

    @classmethod
    def of(cls, need: int, base: float, softness: float, costs: Sequence[Sequence[float]]) -> Self:
        """`costs` has a row for each of columns 2 to 7, which 12 to 8 mirror, by room from 1."""
        weights = np.zeros((COLUMNS.stop, TALLEST + 1), np.float32)
        for column, row in zip(COLUMNS, [*costs, *costs[-2::-1]], strict=True):
            weights[column, 1 : len(row) + 1] = np.exp(-np.minimum(row, _DEAREST / need))
        return cls(base, softness, weights)

    def turns(self, e: Floats) -> Floats:
        turns: Floats = np.maximum(self.base - self.softness * np.log(e + _LEAST), 1)
        return turns


class Race(NamedTuple):
    """The chance of winning for a climber who has just passed the dice."""

    own_slope: float
    own_slack: float
    rival_slope: float
    rival_slack: float
    tempo: float

    def threat(self, turns: Floats) -> Floats:
        """A rival's strength. The root evens out the spread, which grows with the turns to go."""
        lag = self.rival_slope * np.sqrt(turns + (self.rival_slack - 1))
        threat: Floats = np.exp(self.tempo - lag)
        return threat

    def chance(self, turns: Floats, threat: Floats) -> Floats:
        lag = self.own_slope * np.sqrt(turns + (self.own_slack - 1))
        chance: Floats = 1 / (1 + threat * np.exp(lag))
        return chance


class Climber(NamedTuple):
    need: int
    """Columns still to conquer."""
    room: tuple[int, ...]
    """Steps from marker to top, by column, and 0 where the column is closed."""

    @classmethod
    def at(cls, mountain: Mountain, markers: Heights, closed: frozenset[int]) -> Self:
        room = [top - at for top, at in zip(mountain.tops, markers, strict=True)]
        need = mountain.to_win - room[COLUMNS.start :].count(0)
        return cls(need, tuple(0 if c in closed else steps for c, steps in enumerate(room)))

    @classmethod
    def among(
        cls, mountain: Mountain, markers: Sequence[Heights], seat: int, closed: frozenset[int]
    ) -> Self:
        """A step that would be jumped today is taken to be one that need never be climbed."""
        need, room = cls.at(mountain, markers[seat], closed)
        above = partial(mountain.room_above, markers, seat)
        return cls(need, tuple(n and above(c, markers[seat][c]) for c, n in enumerate(room)))

    def weights(self, pace: Pace) -> Floats:
        return pace.weights[np.arange(COLUMNS.stop), self.room]


@cache
def fitted_paces(mountain: Mountain) -> dict[int, Pace]:
    """By columns still needed."""
    paces = fitted.PACES[mountain.board, mountain.to_win]
    return {need: Pace.of(need, *numbers) for need, numbers in paces.items()}


def fitted_race(players: int) -> Race:
    return Race(*fitted.RACES[players])


def choices(weights: Floats, most: int) -> Floats:
    """`e` for every `n` from 0 to `most`. The first axis is the columns, and becomes `n`."""
    sums = np.zeros((most + 1, *weights.shape[1:]), weights.dtype)
    sums[0] = 1
    for weight in weights[COLUMNS.start :]:
        sums[1:] += weight * sums[:-1]
    return sums


def turns_to_go(climber: Climber, paces: dict[int, Pace]) -> float:
    pace = paces[climber.need]
    return float(pace.turns(choices(climber.weights(pace), climber.need)[-1]))


class Worth:
    """Values the ends of one turn: the chance of winning, or if alone, minus the turns to go."""

    def __init__(
        self,
        climber: Climber,
        paces: dict[int, Pace],
        rivals: Sequence[Climber] = (),
        race: Race | None = None,
        *,
        closes_for_all: bool = False,
    ) -> None:
        self.climber, self._paces, self._race = climber, paces, race
        self._closes_for_all = closes_for_all
        needs = range(climber.need, max(climber.need - RUNNERS - 1, 0), -1)
        weights = [climber.weights(paces[need]) for need in needs]
        weights += [rival.weights(paces[rival.need]) for rival in rivals]
        most = max(one.need for one in (climber, *rivals))
        # By `n`, row of `weights`, and the set of columns that is left out.
        self._rest = choices(np.array(weights).T[:, :, None] * _left_in()[:, None], most)
        self._threat = np.zeros(len(_numbered()), np.float32)
        if race:
            for row, rival in enumerate(rivals, len(needs)):
                self._threat += race.threat(paces[rival.need].turns(self._rest[rival.need, row]))
        self.win = 1.0 if race else 0.0
        self.bust = float(self._value(climber.need, self._rest[climber.need, 0, :1], [()])[0])

    def gains(self, sets: Sequence[Columns], side: int) -> Floats:
        """What stopping gains over a bust, for sets of runners that are all of one size.

        There is an axis for each runner's room, below `side`, and a last one for the set.
        """
        size = len(sets[0])
        values = np.full((*(side,) * size, len(sets)), self.win, np.float32)
        columns, numbers = np.array(sets, int).T, [_numbered()[one] for one in sets]
        for at_top in product((False, True), repeat=size):
            conquests = sum(at_top)
            if (need := self.climber.need - conquests) <= 0:
                continue
            climbing = [axis for axis in range(size) if not at_top[axis]]
            e = np.zeros((len(climbing) + 1, len(sets)), np.float32)
            e[: need + 1] = self._rest[need::-1, conquests][: len(e), numbers]
            for axis in climbing:
                weights = self._paces[need].weights.T[1:side].take(columns[axis], axis=1)
                e = e[:-1, ..., None, :] + weights * e[1:, ..., None, :]
            closes = conquests and self._closes_for_all
            closed = list(map(tuple, columns[list(at_top)].T.tolist())) if closes else [()]
            block = tuple(0 if top else slice(1, None) for top in at_top)
            values[block] = self._value(need, e[0], closed)
        values -= self.bust
        # Progress never hurts, whatever the fit says in some far corner.
        return np.maximum(values, 0, out=values)

    def _value(self, need: int, e: Floats, closed: Sequence[Columns]) -> Floats:
        turns = self._paces[need].turns(e)
        if not self._race:
            return -turns
        numbered = _numbered()
        return self._race.chance(turns, self._threat[[numbered[one] for one in closed]])


@cache
def _numbered() -> dict[Columns, int]:
    """Every set of columns that can hold the runners, the empty one first."""
    sets = (one for size in range(RUNNERS + 1) for one in combinations(COLUMNS, size))
    return {one: number for number, one in enumerate(sets)}


@cache
def _left_in() -> Floats:
    """By column and numbered set: 1 unless the set has the column."""
    rows = [[column not in one for one in _numbered()] for column in range(COLUMNS.stop)]
    return np.array(rows, np.float32)
