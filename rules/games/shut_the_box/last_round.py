"""The exact worth of each score in the last round, where each later player plays for the pot."""

from functools import lru_cache

import numpy as np

from rules.games.shut_the_box.box import Box
from rules.games.shut_the_box.graph import Floats, Graph
from rules.games.shut_the_box.race import Race
from rules.games.shut_the_box.solver import solved

MOST_TO_COME = 3
MOST_WORK = 12_000_000
"""In edges swept: a few tenths of a second."""
TIE_BREAK = 1e-9
"""The most of the pot that a low score is worth for its own sake. It orders equal moves."""


def play_for(graph: Graph, shares: Floats) -> Floats:
    """Solves for the pot, given the share of it that each score would take."""
    return graph.solve(np.linspace(0, TIE_BREAK, len(shares)) - shares)


def within_reach(race: Race) -> bool:
    graph, later = solved(race.box).graph, len(race.to_come)
    # Each later player may face any score, with any number of those before tied on it.
    sweeps = len(graph.scores) * later * (later + 1) // 2
    affordable = later <= MOST_TO_COME and sweeps * graph.edges <= MOST_WORK
    return affordable and not race.rounds and not race.blind


def shares(race: Race) -> Floats:
    """For each score of the box. A tie splits the pot evenly."""
    best = min(race.made, default=int(solved(race.box).graph.scores[-1]))
    return _chasing(race.box, best, race.made.count(best), race.to_come, race.shut_wins)


def _chasing(
    box: Box, target: int, leaders: int, to_come: tuple[int, ...], shut_wins: bool
) -> Floats:
    """What each score takes when `leaders` players are on `target`."""
    scores = solved(box).graph.scores
    taken = np.zeros(len(scores))
    for index, score in enumerate(scores[scores <= target].tolist()):
        targets = tuple(score - total for total in to_come)
        if len(targets) == 1:
            targets = (_plainest(box, targets[0]),)
        taken[index] = _leading(box, 1 + leaders * (score == target), targets, shut_wins)
    if shut_wins:
        taken[0] = 1
    return taken


def _plainest(box: Box, target: int) -> int:
    """The lowest target that the last player would find no different, to spare a sweep."""
    scores = solved(box).graph.scores
    below = scores[scores <= target]
    return min(target, int(below[-1]) + 1) if len(below) else -1


@lru_cache(maxsize=8192)
def _leading(box: Box, leaders: int, targets: tuple[int, ...], shut_wins: bool) -> float:
    """What each leader takes, given the score that would bring each later player level."""
    if not targets:
        return 1 / leaders
    graph, target, rest = solved(box).graph, targets[0], targets[1:]
    if target < 0 and not shut_wins:
        return _leading(box, leaders, rest, shut_wins)
    chase = _chasing(box, target, leaders, tuple(target - later for later in rest), shut_wins)
    spread = graph.spread(play_for(graph, chase))
    if shut_wins:
        spread[0] = 0
    missed, level = spread[graph.scores > target].sum(), spread[graph.scores == target].sum()
    ahead, tied = (_leading(box, count, rest, shut_wins) for count in (leaders, leaders + 1))
    return float(missed * ahead + level * tied)
