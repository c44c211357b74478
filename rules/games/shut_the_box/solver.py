"""Best play on one box, found exactly and kept for the boxes in use."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock

import numpy as np

from rules.games.game import Move, Roll
from rules.games.shut_the_box.box import Box, Tiles, without
from rules.games.shut_the_box.graph import Floats, Graph, rolls

BOXES_KEPT = 10


@dataclass(frozen=True, eq=False)
class Plan:
    """Best play for one aim. Each figure is an expected loss, so the lowest is best."""

    graph: Graph
    values: Floats

    def before_roll(self, open_tiles: Tiles) -> float:
        return float(self.values[self.graph.state(open_tiles)])

    def after_roll(self, open_tiles: Tiles, roll: Roll) -> float:
        closings = self.graph.box.closings(open_tiles, roll)
        if not closings:
            return float(self.values[self.graph.size + self.graph.state(open_tiles)])
        return min(self.before_roll(without(open_tiles, closing)) for closing in closings)

    def after(self, open_tiles: Tiles, move: Move) -> float:
        """Once the move is chosen, and before any dice land."""
        if not move.throws:
            return self.before_roll(without(open_tiles, move.numbers))
        chances = rolls(self.graph.box, move.numbers[0])
        return sum(chance * self.after_roll(open_tiles, roll) for roll, chance in chances.items())

    def ranked(self, open_tiles: Tiles, moves: tuple[Move, ...]) -> list[tuple[Move, float]]:
        """Best first. Equal moves keep their order."""
        return sorted(((m, self.after(open_tiles, m)) for m in moves), key=lambda pair: pair[1])


class Solution:
    def __init__(self, box: Box) -> None:
        self.graph = graph = Graph(box)
        self.for_score = Plan(graph, graph.solve(graph.scores.astype(np.float64)))
        self.for_shutting = Plan(graph, graph.solve(-(graph.scores == 0).astype(np.float64)))
        """Its loss is minus the chance to shut."""

    def expected_score(self, open_tiles: Tiles) -> float:
        return self.for_score.before_roll(open_tiles)

    def shut_chance(self, open_tiles: Tiles) -> float:
        return abs(self.for_shutting.before_roll(open_tiles))

    @cached_property
    def rival_spread(self) -> Floats:
        """The chance of each score for a rival who aims to beat a good turn.

        With `digits` that is far from playing for the average, which only dodges disasters.
        """
        graph = self.graph
        steady = graph.spread(self.for_score.values)
        return graph.spread(graph.solve(steady.cumsum() - steady / 2))


_solving = Lock()
_kept = lru_cache(maxsize=BOXES_KEPT)(Solution)


def solved(box: Box) -> Solution:
    # The cache alone would let threads that miss together each solve the box.
    with _solving:
        return _kept(box)
