"""The 1,296 rolls, grouped by the climbs that they offer, as tables for numpy.

The tables take every column to be open and tall. The solver allows for the rest: a step that
cannot be played is left out of its climb, and a climb with no step left is worth a bust.
"""

from collections import Counter
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.games.cant_stop.mountain import COLUMNS, RUNNERS, Climb, climbs
from rules.games.cant_stop.worth import Columns, Floats

Indices = NDArray[np.intp]
Steps = tuple[int, ...]
"""How far each runner climbs."""


class Menus(NamedTuple):
    climbs: tuple[Climb, ...]
    """The first is the empty climb, which pads `offers`."""
    offers: Indices
    """Each menu is a column of indices into `climbs`."""
    chances: Floats


class Tier(NamedTuple):
    """The cells of a cube with the same total room. They lead only to cells of earlier tiers."""

    cells: Indices
    offers: tuple[Indices, ...]
    """Where the first, second and third climbs of `full_menus` lead, by menu and cell."""


@cache  # 67 sets of fewer than three columns
def free_menus(columns: Columns) -> Menus:
    """The menus while a runner is still free."""
    counts = _count_menus(columns)
    every = ((), *sorted({climb for menu in counts for climb in menu}))
    offers = np.zeros((max(map(len, counts)), len(counts)), np.intp)
    for number, menu in enumerate(counts):
        offers[: len(menu), number] = [every.index(climb) for climb in menu]
    return Menus(every, offers, np.array([n / 6**4 for n in counts.values()], np.float32))


@cache
def full_menus() -> tuple[tuple[Steps, ...], ...]:
    """Every menu that three runners can meet, longest first.

    All splits of a roll have the same total, so no two climbs share a runner, and there is at
    most one double. Only the middle runner's double can match the total of the other two.
    """
    alone = [[(0, 0, 0), (1, 0, 0), (2, 0, 0)], [(0, 0, 0), (0, 1, 0), (0, 2, 0)]]
    alone.append([(0, 0, 0), (0, 0, 1), (0, 0, 2)])
    menus: list[tuple[Steps, ...]] = [m for m in product(*alone) if sum(2 in s for s in m) < 2]
    menus += product([(0, 1, 1)], alone[0][:2])
    menus += product([(1, 0, 1)], alone[1])
    menus += product([(1, 1, 0)], alone[2][:2])
    playable = (tuple(sorted(filter(any, menu))) for menu in menus)
    return tuple(sorted(filter(None, playable), key=len, reverse=True))


@cache  # 165 sets of three columns
def full_chances(columns: Columns) -> Floats:
    """The chance of each of `full_menus`."""
    chances = np.zeros(len(full_menus()), np.float32)
    for menu, ways in _count_menus(columns).items():
        if menu:
            steps = sorted(tuple(map(climb.count, columns)) for climb in menu)
            chances[full_menus().index(tuple(steps))] = ways / 6**4
    return chances


@cache  # a cube for each side up to 13: 3 MB in all
def tiers(side: int) -> tuple[Tier, ...]:
    """The order in which to solve a cube, from the corner where all three runners are on top."""
    shape = (side,) * RUNNERS
    total_room = np.indices(shape).sum(axis=0).ravel()
    leads = [
        np.array([_lead(shape, menu[place]) for menu in full_menus() if place < len(menu)])
        for place in range(RUNNERS)
    ]
    groups = (np.flatnonzero(total_room == room) for room in range(1, total_room.max() + 1))
    return tuple(Tier(cells, tuple(lead.take(cells, axis=1) for lead in leads)) for cells in groups)


@cache
def short_climbs(runners: int) -> tuple[Steps, ...]:
    """Every way for so many runners to share at most two steps, no step at all being the first."""
    return tuple(steps for steps in product(range(3), repeat=runners) if sum(steps) <= 2)


@lru_cache(maxsize=256)
def short_leads(shape: tuple[int, ...]) -> Indices:
    """Where each of `short_climbs` leads, from each cell."""
    return np.array([_lead(shape, steps) for steps in short_climbs(len(shape))])


def _lead(shape: tuple[int, ...], steps: Steps) -> Indices:
    """The cell that each cell climbs to, or one past the last if no step can be played."""
    cells = np.arange(np.prod(shape, dtype=int))
    after = cells.reshape(shape)
    for axis, step in enumerate(steps):
        after = after.take(np.maximum(np.arange(shape[axis]) - step, 0), axis=axis)
    return np.where(after.ravel() == cells, len(cells), after.ravel())


def _count_menus(columns: Columns) -> Counter[tuple[Climb, ...]]:
    room, counts = dict.fromkeys(COLUMNS, 2), Counter[tuple[Climb, ...]]()
    for roll, ways in _rolls().items():
        counts[climbs(roll, room, frozenset(columns))] += ways
    return counts


@cache
def _rolls() -> Counter[tuple[int, ...]]:
    return Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=4))
