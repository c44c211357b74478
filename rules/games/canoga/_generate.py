"""Solves Canoga, and writes `solved.bin`: `python -m rules.games.canoga._generate`.

A state is 18 bits: the open tiles of whoever is about to roll, and then their rival's.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.games.canoga.boxes import BOX
from rules.games.canoga.solved import BYTES, CERTAIN, FILE, TOTALS

Chances = NDArray[np.float64]
States = NDArray[np.int32]

_SETTLED = 1e-12
_WON = 0
"""The state in which the mover has no open tile, where every winning move leads."""


class Layer(NamedTuple):
    """The states that are the same number of tiles from a win, and their moves."""

    states: States
    slots: States
    """For each move, 12 times the place of its state in `states`, plus its total less one."""
    targets: States


class Equations:
    """Every move leads to an earlier layer, so one pass through the layers solves a whole turn."""

    def __init__(self) -> None:
        full = (1 << BOX.tiles) - 1
        states = np.arange((full + 1) ** 2, dtype=np.int32)
        self.own, self.rival = states >> BOX.tiles, states & full
        self.turned = self.rival << BOX.tiles | self.own
        self.may_roll_one = self.own < 1 << 6
        self.in_play = (self.own > 0) & (self.rival > 0)
        self.weights = np.array([[TOTALS[n].get(t, 0) for n in (1, 2)] for t in range(1, 13)])
        self.sums = np.array(
            [sum(t for t in BOX.all_open if bits >> t - 1 & 1) for bits in range(full + 1)]
        )
        depth = np.bitwise_count(self.own) + np.bitwise_count(self.rival ^ full)
        self.layers = [
            self._layer(states[self.in_play & (depth == n)], full)
            for n in np.unique(depth[self.in_play])
        ]

    def turn(self, stuck: Chances) -> Chances:
        """The mover's chances with best play, given their chances when they get stuck."""
        chances: Chances = (self.own == 0).astype(np.float64)
        for states, slots, targets in self.layers:
            best = np.full(12 * len(states), -1.0)
            np.maximum.at(best, slots, chances[targets])
            by_total = best.reshape(-1, 12)
            one, two = (np.where(by_total < 0, stuck[states, None], by_total) @ self.weights).T
            chances[states] = np.where(self.may_roll_one[states], np.maximum(one, two), two)
        return chances

    def _layer(self, states: States, full: int) -> Layer:
        slots, targets = [], []
        own, rival = self.own[states], self.rival[states]
        for tiles in map(int, np.flatnonzero(self.sums <= 12)[1:]):
            shuts, reopens = (
                np.flatnonzero(own & tiles == tiles),
                np.flatnonzero(rival & tiles == 0),
            )
            slots += [12 * movers + self.sums[tiles] - 1 for movers in (shuts, reopens)]
            targets.append(states[shuts] ^ tiles << BOX.tiles)
            targets.append(np.where(rival[reopens] | tiles == full, _WON, states[reopens] | tiles))
        return Layer(states, *(np.concatenate(part, dtype=np.int32) for part in (slots, targets)))


def solve() -> Chances:
    """Plays the game back from its end, one turn more each time, until no chance moves."""
    equations = Equations()
    chances = np.full(len(equations.own), 0.5)
    while True:
        chances, before = equations.turn(1 - chances[equations.turned]), chances
        if np.abs(chances - before).max() < _SETTLED:
            return chances


def packed(chances: Chances) -> bytes:
    whole: NDArray[np.uint32] = np.rint(chances * CERTAIN).astype("<u4")
    return whole.view(np.uint8).reshape(-1, 4)[:, :BYTES].tobytes()


if __name__ == "__main__":
    Path(__file__).with_name(FILE).write_bytes(packed(solve()))
