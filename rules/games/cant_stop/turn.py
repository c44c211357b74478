"""Solves one turn by working back from the tops of the columns.

Every value is a gain over going bust, in the unit of the turn's `Worth`. A set of runners has a
grid of values, with an axis for the room above each runner. Grids are solved when first needed.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rules.games.cant_stop.menus import (
    Indices,
    free_menus,
    full_chances,
    short_climbs,
    short_leads,
    tiers,
)
from rules.games.cant_stop.mountain import COLUMNS, RUNNERS, Climb, Heights, Mountain
from rules.games.cant_stop.position import ROLL, STOP, CantStop
from rules.games.cant_stop.worth import Climber, Columns, Floats, Worth, fitted_paces, fitted_race
from rules.games.game import Move

_SWEEPS = 6
"""How many rolls in a row are followed that leave a free runner free. More are very rare."""
_BATCH = 64
"""Sets of three solved at once. More would outgrow the processor's cache."""


class Grid(NamedTuple):
    stop: Floats
    roll: Floats


class Landing(NamedTuple):
    """Where a climb takes a set of runners."""

    after: Columns
    new_steps: tuple[tuple[int, int], ...]
    """For each column of `after`, the steps taken there by a runner that has just come in."""
    moved: tuple[int, ...]
    """The axes of the runners that were out already, and climb."""
    short: int
    """Their steps, as an index into `short_climbs`."""


class Turn:
    """Threads may share one: a grid is stored whole, and is the same whoever solves it."""

    def __init__(self, worth: Worth, no_stopping: Mapping[int, list[int]] | None = None) -> None:
        """`no_stopping` gives, by column, the rooms at which a runner forbids it."""
        self.worth = worth
        self._no_stopping = no_stopping or {}
        self._room = worth.climber.room
        self._open = [column for column in COLUMNS if self._room[column]]
        self._grids: dict[Columns, Grid] = {}

    def gains(self, position: CantStop, seat: int) -> dict[Move, float]:
        """Each legal move's gain, best first. Stopping wins a tie."""
        if position.roll:
            moves = position.moves(seat)
            after = [self._rooms(position, move.numbers) for move in moves]
            self._solve(tuple(rooms) for rooms in after)
            gains = {move: max(self._look_up(one)) for move, one in zip(moves, after, strict=True)}
        else:
            stop, roll = self.stop_and_roll(position)
            gains = {STOP: stop, ROLL: roll} if STOP in position.moves(seat) else {ROLL: roll}
        return dict(sorted(gains.items(), key=lambda item: -item[1]))

    def stop_and_roll(self, position: CantStop) -> tuple[float, float]:
        rooms = self._rooms(position, ())
        self._solve([tuple(rooms)])
        return self._look_up(rooms)

    def _rooms(self, position: CantStop, climb: Climb) -> dict[int, int]:
        above = partial(position.mountain.room_above, position.markers, min(position.due))
        rooms = {column: above(column, at) for column, at in position.runners}
        for column in climb:
            rooms[column] = rooms.get(column, self._room[column]) - 1
        return dict(sorted(rooms.items()))

    def _look_up(self, rooms: dict[int, int]) -> tuple[float, float]:
        grid, cell = self._grids[tuple(rooms)], tuple(rooms.values())
        stop, roll = float(grid.stop[cell]), float(grid.roll[cell])
        held = any(room in self._no_stopping.get(column, ()) for column, room in rooms.items())
        wins = cell.count(0) >= self.worth.climber.need and not held
        # Rounding must not make a roll look better than a win.
        return stop, min(roll, stop) if wins else roll

    def _solve(self, wanted: Iterable[Columns]) -> None:
        """Solve these sets of runners, and first every set that they can grow into."""
        missing = [columns for columns in wanted if columns not in self._grids]
        if not missing:
            return
        best: dict[Columns, Floats] = {}
        for size in range(RUNNERS, -1, -1):
            grown = {one for columns in missing for one in self._grown(columns, size)}
            sets = sorted(grown.difference(self._grids), key=self._side)
            for start in range(0, len(sets), _BATCH):
                self._solve_batch(sets[start : start + _BATCH], best)
            if size > min(map(len, missing)):
                best.update((columns, np.maximum(*self._grids[columns])) for columns in grown)

    def _grown(self, columns: Columns, size: int) -> list[Columns]:
        if size < len(columns):
            return []
        others = [column for column in self._open if column not in columns]
        return [tuple(sorted(columns + new)) for new in combinations(others, size - len(columns))]

    def _side(self, columns: Columns) -> int:
        return max([self._room[column] for column in columns], default=1)

    def _solve_batch(self, sets: Sequence[Columns], best: dict[Columns, Floats]) -> None:
        stops = self.worth.gains(sets, self._side(sets[-1]))
        if self._no_stopping:
            self._forbid(stops, sets)
        rolls = _roll_three(stops, sets) if len(sets[0]) == RUNNERS else None
        for number, columns in enumerate(sets):
            # A runner has taken a step, so its room is less than its marker's.
            reach = tuple([slice(self._room[column]) for column in columns])
            stop = np.array(stops[..., number][reach], order="C")
            if rolls is None:
                roll = self._roll_free(columns, stop, best)
            else:
                roll = rolls[..., number][reach].copy()
            self._grids[columns] = Grid(stop, roll)

    def _forbid(self, stops: Floats, sets: Sequence[Columns]) -> None:
        """A stop that is not allowed gains no more than a bust, so any roll is as good."""
        for number, columns in enumerate(sets):
            for axis, column in enumerate(columns):
                if rooms := self._no_stopping.get(column):
                    stops[..., number].swapaxes(0, axis)[rooms] = 0

    def _roll_free(self, columns: Columns, stop: Floats, best: dict[Columns, Floats]) -> Floats:
        """The gain of rolling with a runner still free, given the `best` of every larger set."""
        menus, room = free_menus(columns), self._room
        entering = np.zeros((len(menus.climbs), *stop.shape), np.float32)
        staying = np.zeros(len(menus.climbs), np.intp)
        for number, climb in enumerate(menus.climbs[1:], 1):
            if not (room[climb[0]] and room[climb[-1]]):
                climb = tuple([column for column in climb if room[column]])
            after, new_steps, moved, short = _landing(columns, climb)
            if after == columns:
                staying[number] = short
                continue
            cell = [max(room[c] - steps, 0) if steps else slice(None) for c, steps in new_steps]
            grid = best[after][tuple(cell)]
            for axis in moved:
                grid = grid.take(_one_step_up(stop.shape[axis]), axis=axis)
            entering[number] = grid
        entered = entering.reshape(len(entering), -1).take(menus.offers, axis=0).max(axis=0)
        # A roll offers at most two climbs that bring in no runner.
        first, second = np.sort(staying[menus.offers], axis=0)[-2:]
        leads, values = short_leads(stop.shape), np.append(stop, np.float32(0))
        for _ in range(_SWEEPS):
            stayed = values.take(leads)
            offered = np.maximum(stayed.take(first, axis=0), stayed.take(second, axis=0))
            roll: Floats = menus.chances @ np.maximum(offered, entered, out=offered)
            np.maximum(stop.ravel(), roll, out=values[:-1])
        return roll.reshape(stop.shape)


def best_move(position: CantStop, seat: int) -> Move:
    moves = position.moves(seat)
    return next(iter(turn_of(position, seat).gains(position, seat))) if moves[1:] else moves[0]


def climbed(position: CantStop, seat: int, climb: Move) -> CantStop:
    """The position after a climb, which throws no dice."""
    return position.play(seat, climb, lambda _seat, _dice: ())


def turn_of(position: CantStop, seat: int, *, alone: bool = False) -> Turn:
    """The seat's turn, played for the win, or if `alone` for the fewest turns."""
    others = [] if alone else sorted(position.playing - {seat})
    banked = (position.mountain, position.markers, position.closed)
    return _turn_of(*banked, seat, tuple(others))


@lru_cache(maxsize=12)  # a turn holds at most 1.5 MB
def _turn_of(
    mountain: Mountain,
    markers: tuple[Heights, ...],
    closed: frozenset[int],
    seat: int,
    others: tuple[int, ...],
) -> Turn:
    climber, *rivals = (Climber.among(mountain, markers, one, closed) for one in (seat, *others))
    race = fitted_race(1 + len(rivals)) if rivals else None
    paces = fitted_paces(mountain)
    worth = Worth(climber, paces, rivals, race, closes_for_all=mountain.claims == "all")
    if mountain.squares != "forced":
        return Turn(worth)
    rooms = {c: [mountain.tops[c] - at for at in mountain.taken(markers, seat, c)] for c in COLUMNS}
    return Turn(worth, {c: [n for n in rooms[c] if n < climber.room[c]] for c in COLUMNS})


def _roll_three(stops: Floats, sets: Sequence[Columns]) -> Floats:
    """The gain of rolling with every runner out, for a batch of cubes."""
    stop = stops.reshape(-1, len(sets))
    chances = np.array([full_chances(columns) for columns in sets]).T.copy()[:, None, :]
    roll = np.zeros_like(stop)
    best = np.zeros((len(stop) + 1, len(sets)), np.float32)  # the last row is a bust
    best[0] = stop[0]
    for cells, (firsts, *others) in tiers(len(stops)):
        offered = best.take(firsts, axis=0)
        for leads in others:
            longer = offered[: len(leads)]
            np.maximum(longer, best.take(leads, axis=0), out=longer)
        # Unlike a dot product, this rounds the same way whatever else is in the batch.
        offered *= chances
        roll[cells] = rolled = offered.sum(axis=0)
        best[cells] = np.maximum(rolled, stop.take(cells, axis=0))
    return roll.reshape(stops.shape)


@cache  # under 4,000 pairs of a set and a climb
def _landing(columns: Columns, climb: Climb) -> Landing:
    after = tuple(sorted({*columns, *climb}))
    new_steps = tuple((c, 0 if c in columns else climb.count(c)) for c in after)
    old_steps = tuple(map(climb.count, columns))
    moved = tuple(axis for axis, steps in enumerate(old_steps) if steps)
    return Landing(after, new_steps, moved, short_climbs(len(columns)).index(old_steps))


@cache
def _one_step_up(size: int) -> Indices:
    return np.maximum(np.arange(size) - 1, 0)
