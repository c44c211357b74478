"""The League: beating the same real rival is worth less each time in one week."""

from collections.abc import Iterable, Mapping, Sequence

POINTS = (3, 2, 1)
PER_RIVAL = 1
"""For finishing ahead of a rival, the first time in a week."""

_FEWEST_RIVALS = 2


def points(earlier_wins: Iterable[int], ladder: Sequence[int]) -> int:
    """For a win over rivals whom the winner has already beaten so many times each this week."""
    fewest = min(earlier_wins, default=len(ladder))
    return ladder[fewest] if fewest < len(ladder) else 0


def left_behind(place: int, rivals: Mapping[int, int]) -> list[int]:
    """Of these rivals, given with their places. A duel has none, since its win scores already."""
    if len(rivals) < _FEWEST_RIVALS:
        return []
    return [rival for rival, theirs in rivals.items() if theirs > place]
