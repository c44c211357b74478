"""The columns, and which of them a roll may climb."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import product

from rules.games.game import Roll

COLUMNS = range(2, 13)
RUNNERS = 3

Heights = tuple[int, ...]
"""Indexed by column, so the first two are unused."""
Climb = tuple[int, ...]
"""A column for each step, in ascending order: (5, 9), (7, 7) or (6,)."""
Pairs = tuple[tuple[int, int], tuple[int, int]]
"""The faces of four dice."""

AT_THE_FOOT: Heights = (0,) * 13
_TOPS: dict[str, Heights] = {
    "ten": (0, 0, *(10 for _ in COLUMNS)),
    "classic": (0, 0, 3, 5, 7, 9, 11, 13, 11, 9, 7, 5, 3),
}


@dataclass(frozen=True)
class Mountain:
    board: str = "ten"
    claims: str = "own"
    to_win: int = 3
    squares: str = "share"
    """What a rival's marker does to a runner: `share`, `jump` or `forced`."""

    @cached_property
    def tops(self) -> Heights:
        return _TOPS[self.board]

    def taken(self, markers: Sequence[Heights], seat: int, column: int) -> frozenset[int]:
        """The steps below the top that hold a marker of one of the seat's rivals."""
        steps = (own[column] for rival, own in enumerate(markers) if rival != seat)
        return frozenset(step for step in steps if 0 < step < self.tops[column])

    def room_above(self, markers: Sequence[Heights], seat: int, column: int, height: int) -> int:
        """The climbs that it takes from this height to the top."""
        jumped = self.taken(markers, seat, column) if self.squares == "jump" else ()
        return self.tops[column] - height - sum(step > height for step in jumped)


def pairings(roll: Roll) -> list[Pairs]:
    """The three ways to make two pairs of four dice, each with the lower sum first."""
    a, b, c, d = roll
    found = (((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c)))
    return [(one, other) if sum(one) <= sum(other) else (other, one) for one, other in found]


@cache  # at most 6**4 rolls
def splits(roll: Roll) -> frozenset[tuple[int, int]]:
    """The pairs of sums that four dice make, the lower first."""
    sums = (roll[0] + partner for partner in roll[1:])
    return frozenset((min(one, sum(roll) - one), max(one, sum(roll) - one)) for one in sums)


def climbs(roll: Roll, room: Mapping[int, int], runners: frozenset[int]) -> tuple[Climb, ...]:
    """Every climb for a roll, given the steps left in each column. None at all is a bust."""
    return tuple(sorted({each for sums in splits(roll) for each in climbs_by(sums, room, runners)}))


def climbs_by(
    sums: tuple[int, int], room: Mapping[int, int], runners: frozenset[int]
) -> set[Climb]:
    """Those of one pairing."""
    found = set()
    # Playing what can be played, in each order, covers the last free runner and the top step.
    for order in (sums, sums[::-1]):
        steps: list[int] = []
        for column in order:
            if room[column] > steps.count(column) and len({*runners, *steps, column}) <= RUNNERS:
                steps.append(column)
        found.add(tuple(sorted(steps)))
    return found - {()}


@cache  # at most 2**11 sets of columns
def chance_of_any(columns: frozenset[int]) -> Fraction:
    """That four dice make at least one of these sums."""
    return Fraction(sum(ways for sums, ways in _sums_made().items() if sums & columns), 6**4)


@cache
def _sums_made() -> Counter[frozenset[int]]:
    return Counter(frozenset[int]().union(*splits(roll)) for roll in product(range(1, 7), repeat=4))
