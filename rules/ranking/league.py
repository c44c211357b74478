"""The League: beating the same real rival is worth less each time in one week."""

from collections.abc import Iterable, Mapping, Sequence

POINTS = (3, 2, 1)
PER_RIVAL = 1
"""For finishing ahead of a rival, the first time in a week."""
FEWEST_RIVALS = 2
"""For places to score. In a duel the win has scored already."""


def points(earlier_wins: Iterable[int], ladder: Sequence[int]) -> int:
    """For a win over rivals whom the winner has already beaten so many times each this week."""
    fewest = min(earlier_wins, default=len(ladder))
    return ladder[fewest] if fewest < len(ladder) else 0


def left_behind(place: int, rivals: Mapping[int, int], fewest: int) -> list[int]:
    """Of these rivals, who are given with their places."""
    if len(rivals) < fewest:
        return []
    return [rival for rival, theirs in rivals.items() if theirs > place]
