"""The estimated worth of each score, from a fixed sample of the ways that the game could go on."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from rules.games.shut_the_box.graph import Floats, Integers
from rules.games.shut_the_box.race import Race
from rules.games.shut_the_box.solver import Solution, solved

FUTURES = 8192
NEVER = np.iinfo(np.int64).max


def shares(race: Race) -> Floats:
    """For each score of the box. All later turns are taken to be good ones that chase no target."""
    solution = solved(race.box)
    gains = _gains(solution, race.rounds + 1)
    since = gains - gains[0]
    rivals = [(total, since) for total in race.made] + [(total, gains) for total in race.to_come]

    # In each future, the best rivals last to round `final` and end on the total `best`.
    final, best = np.full(FUTURES, -1), np.full(FUTURES, NEVER)
    leaders = np.zeros(FUTURES)
    for number, (total, path) in enumerate(rivals, 1):
        lasted = _lasted(race, total, path)
        ended = total + path[lasted, np.arange(FUTURES)]
        # Shifting the one sample gives each rival futures of their own.
        lasted, ended = np.roll(lasted, number), np.roll(ended, number)
        ahead = (lasted > final) | ((lasted == final) & (ended < best))
        leaders = np.where(ahead, 1, leaders + ((lasted == final) & (ended == best)))
        final, best = np.where(ahead, lasted, final), np.where(ahead, ended, best)

    level = best - since[final, np.arange(FUTURES)]
    survives = np.full(FUTURES, NEVER)
    if race.limit is not None:
        survives = np.where(final > 0, race.limit - since[final - 1, np.arange(FUTURES)], NEVER)
    scores, beats = solution.graph.scores, np.minimum(level, survives)
    place = np.searchsorted(scores, level).clip(max=len(scores) - 1)
    tied = ((scores[place] == level) & (level < survives)) / (leaders + 1)
    if not race.shut_wins:
        return (_below(scores, beats) + np.bincount(place, tied, len(scores))) / FUTURES

    shuts = _first_shuts(race, gains)
    own, first = _shut_round(gains, 1), shuts.min(axis=0)
    # The seat lasts until it shuts the box if it now scores less than this.
    lasts = np.full(FUTURES, NEVER)
    if race.limit is not None:
        lasts = race.limit - since[own.clip(max=race.rounds) - 1, np.arange(FUTURES)]
    lasts = np.where((own < NEVER) & (own <= first), lasts, 0)
    on_points = first == NEVER
    beats = np.maximum(lasts, np.where(on_points, beats, 0))
    sharing = np.where(on_points, 1, 1 + (shuts == own).sum(axis=0))
    ties = np.bincount(place, tied * (on_points & (level >= lasts)), len(scores))
    taken: Floats = (_below(scores, beats, 1 / sharing) + ties) / FUTURES
    taken[0] = np.mean(1 / (1 + (shuts == 0).sum(axis=0))) if race.blind else 1
    return taken


def _below(scores: Integers, bounds: Integers, weights: Floats | None = None) -> Floats:
    """For each score, the number or the weight of the futures whose bound it is below."""
    counts = np.bincount(np.searchsorted(scores, bounds), weights, len(scores) + 1)
    return np.asarray(counts[::-1].cumsum()[::-1][1:], np.float64)


def _shut_round(gains: Integers, earliest: int) -> Integers:
    """In each future, the first round from `earliest` that adds no points, or `NEVER`."""
    shut = np.diff(gains, axis=0, prepend=0) == 0
    shut[:earliest] = False
    return np.where(shut.any(axis=0), shut.argmax(axis=0), NEVER)


def _first_shuts(race: Race, gains: Integers) -> Integers:
    """By rival, then by future: the round in which they shut the box while still in, or `NEVER`."""
    found = []
    for totals, path, earliest in (race.made, gains - gains[0], 1), (race.to_come, gains, 0):
        shut = _shut_round(gains, earliest)
        found += [np.where(shut <= _lasted(race, total, path), shut, NEVER) for total in totals]
    return np.array([np.roll(shut, number) for number, shut in enumerate(found, 1)])


def _gains(solution: Solution, rounds: int) -> Integers:
    """By round, then by future: the points that a player has added so far."""
    # Every round holds each score in its true proportion, and only the order is left to chance.
    quantiles = (np.arange(FUTURES) + 0.5) / FUTURES
    turn = solution.graph.scores[np.searchsorted(solution.rival_spread.cumsum(), quantiles)]
    gains = np.array([turn.take(_order(number)) for number in range(rounds)])
    for number in range(1, rounds):  # Several times faster than `cumsum` down the columns.
        gains[number] += gains[number - 1]
    return gains


@cache
def _order(round_number: int) -> NDArray[np.uint16]:
    return np.random.default_rng(round_number).permutation(FUTURES).astype(np.uint16)


def _lasted(race: Race, total: int, path: Integers) -> Integers:
    """The last round that a rival plays in each future, counting this one as 0."""
    if race.limit is None:
        return np.full(FUTURES, race.rounds)
    return np.asarray((path[:-1] < race.limit - total).sum(axis=0), np.int64)
