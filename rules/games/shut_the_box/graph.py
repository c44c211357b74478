"""Every state of one box and every way between them, in arrays that solve any aim in one sweep."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.games.game import Roll
from rules.games.shut_the_box.box import Box, Tiles, in_front_of

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Masks = NDArray[np.int32]


def rolls(box: Box, dice: int) -> dict[Roll, float]:
    """The chance of each roll that the box can tell apart. A total may stand for its dice."""
    thrown = product(range(1, 7), repeat=dice)
    ways = Counter((sum(r),) if box.closing == "any" else tuple(sorted(r)) for r in thrown)
    return {roll: count / 6**dice for roll, count in ways.items()}


class Layer(NamedTuple):
    """The states with the same number of open tiles. They lead only to earlier layers."""

    states: slice
    outcomes: NDArray[np.uint16]
    """For each state, then each roll, a run of the outcomes that the player chooses between."""
    runs: NDArray[np.int32]
    """Where each run starts."""


class Graph:
    """Outcome `n` is to play on from state `n`, and outcome `size + n` is to be stuck there.

    State 0 is the shut box, and the last state has every tile open.
    """

    def __init__(self, box: Box) -> None:
        self.box = box
        states = sorted(_states(box), key=len)
        self.size = len(states)
        self._bits = {tile: 1 << place for place, tile in enumerate(box.all_open)}
        masks = np.array([self._mask(tiles) for tiles in states], np.int32)
        self._numbers = np.full(1 << len(self._bits), -1, np.int16)
        self._numbers[masks] = np.arange(self.size)
        self.start = self.state(box.at_start)
        """Where a turn begins."""

        scores = np.array([box.score(tiles) for tiles in states], np.int64)
        self.scores: Integers = np.unique(scores)
        """Every score that a turn can end on, lowest first."""
        self._score_of = np.searchsorted(self.scores, scores)
        self._allows_one_die = np.array([bool(t) and box.allows_one_die(t) for t in states])

        one, two = rolls(box, 1), rolls(box, 2)
        self._one_die = np.array([one.get(roll, 0.0) for roll in one | two])
        self._two_dice = np.array([two.get(roll, 0.0) for roll in one | two])
        closings = self._closings(one | two)
        self._layers: list[Layer] = []
        start = 1
        for _, alike in groupby(states[1:], len):
            end = start + len(list(alike))
            if needed := box.must_shut(states[start]):  # Only in the last layer, of one state.
                closings = [each[each & self._bits[needed] != 0] for each in closings]
            self._layers.append(self._layer(slice(start, end), masks[start:end], closings))
            start = end

    @property
    def edges(self) -> int:
        """What a sweep costs."""
        return sum(len(layer.outcomes) for layer in self._layers)

    def state(self, open_tiles: Tiles) -> int:
        return int(self._numbers[self._mask(open_tiles)])

    def solve(self, loss: Floats) -> Floats:
        """The least expected loss from every outcome, given the loss for each of `scores`."""
        values = np.tile(loss[self._score_of], 2)
        for layer in self._layers:
            best = np.minimum.reduceat(values.take(layer.outcomes), layer.runs)
            values[layer.states] = np.minimum(*self._by_dice(layer, best))
        return values

    def spread(self, values: Floats) -> Floats:
        """The chance of each of `scores` in a whole turn played by these solved values."""
        chances = np.zeros(2 * self.size)
        chances[self.start] = 1
        for layer in reversed(self._layers):
            offered = values.take(layer.outcomes)
            best = np.minimum.reduceat(offered, layer.runs)
            as_good = np.flatnonzero(
                offered == best.repeat(np.diff(layer.runs, append=len(offered)))
            )
            taken = layer.outcomes[as_good[np.searchsorted(as_good, layer.runs)]]
            one, two = self._by_dice(layer, best)
            thrown = np.where((one < two)[:, None], self._one_die, self._two_dice)
            flow = chances[layer.states, None] * thrown
            chances += np.bincount(taken, flow.ravel(), len(chances))
        ended = chances[self.size :]
        ended[0] = chances[0]
        return np.bincount(self._score_of, ended).astype(np.float64)

    def _by_dice(self, layer: Layer, best: Floats) -> tuple[Floats, Floats]:
        by_roll = best.reshape(-1, len(self._two_dice))
        # Not `@`, which may wake a pool of threads that costs more than these small sums.
        one, two = (np.einsum("sr,r", by_roll, odds) for odds in (self._one_die, self._two_dice))
        return np.where(self._allows_one_die[layer.states], one, np.inf), two

    def _mask(self, tiles: Tiles) -> int:
        return sum(map(self._bits.__getitem__, tiles))

    def _closings(self, every_roll: Iterable[Roll]) -> list[Masks]:
        """For each roll, all that it could shut in some state."""
        box = replace(self.box, opening="any")
        if box.closing != "any":
            offered = (box.closings(box.all_open, roll) for roll in every_roll)
            return [np.array([self._mask(tiles) for tiles in each], np.int32) for each in offered]
        totals = np.zeros(1, np.int8)
        for tile in box.all_open:
            totals = np.concatenate([totals, totals + abs(tile)])
        usable = ((totals == sum(roll)) & (not box.is_unlucky(roll)) for roll in every_roll)
        return [np.flatnonzero(each).astype(np.int32) for each in usable]

    def _layer(self, states: slice, masks: Masks, closings: list[Masks]) -> Layer:
        stuck = np.arange(states.start, states.stop, dtype=np.uint16)[:, None] + self.size
        outcomes, offered, lengths = [], [], []
        for closing in closings:
            left = self._numbers.take(masks[:, None] ^ closing)
            legal = (masks[:, None] & closing == closing) & (left >= 0)
            choices = legal.sum(axis=1, keepdims=True)
            outcomes += [left.astype(np.uint16), stuck]
            offered += [legal, choices == 0]
            lengths.append(np.maximum(choices, 1))
        length = np.hstack(lengths).ravel()
        runs = (length.cumsum() - length).astype(np.int32)
        return Layer(states, np.hstack(outcomes)[np.hstack(offered)], runs)


def _states(box: Box) -> Iterator[Tiles]:
    """A back tile is never shut before the tile in front of it."""
    places: list[tuple[Tiles, ...]]
    if box.back_row:
        places = [((), (back,), (back, in_front_of(back))) for back in box.all_open if back < 0]
    else:
        places = [((), (tile,)) for tile in box.all_open]
    return (tuple(sorted(sum(choice, ()))) for choice in product(*places))
