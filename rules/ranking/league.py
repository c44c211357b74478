"""The League: a win is worth less each time it is over the same real rival in one week."""

from collections.abc import Iterable, Sequence

POINTS = (3, 2, 1)


def points(earlier_wins: Iterable[int], ladder: Sequence[int]) -> int:
    """For a win over rivals whom the winner has already beaten so many times each this week."""
    fewest = min(earlier_wins, default=len(ladder))
    return ladder[fewest] if fewest < len(ladder) else 0
