"""Those whom the expert is measured against. A player is `(position, seat, chance) -> move`."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from rules.games.cant_stop import coach
from rules.games.cant_stop.mountain import COLUMNS, RUNNERS
from rules.games.cant_stop.position import ROLL, STOP
from rules.games.cant_stop.turn import Turn, _turn_of, turn_of
from rules.games.cant_stop.worth import TALLEST
from rules.games.coach import Level


def computer(level):
    return lambda position, seat, chance: coach.choose(position, seat, level, chance)


novice, regular, expert = map(computer, Level)


def forgetful(position, seat, chance):
    """The expert of a bot so busy that other tables always empty its cache."""
    _turn_of.cache_clear()
    return expert(position, seat, chance)


def solitaire(position, seat, chance):
    """The expert, playing for the fewest turns as if it were alone."""
    return next(iter(turn_of(position, seat, alone=True).gains(position, seat)))


def with_nerve(factor):
    """The expert, but with the gain of rolling again multiplied by `factor`."""

    def player(position, seat, chance):
        if position.roll or not position.bust_chance(seat):
            return expert(position, seat, chance)
        stop, roll = turn_of(position, seat).stop_and_roll(position)
        return STOP if would_win(position, seat) or stop >= factor * roll else ROLL

    return player


class Spiteful:
    """A turn's `Worth`, with a bonus for each runner that ends in the way of a rival."""

    def __init__(self, worth, bonuses):
        self.worth, self.bonuses, self.climber = worth, bonuses, worth.climber

    def gains(self, sets, side):
        gains = self.worth.gains(sets, side)
        undecided = gains < np.float32(self.worth.win - self.worth.bust)
        chance = gains + self.worth.bust
        weight = undecided * 4 * chance * (1 - chance)
        for axis, columns in enumerate(zip(*sets, strict=True)):
            shape = [side if each == axis else 1 for each in range(len(sets[0]))]
            gains += weight * self.bonuses[list(columns), :side].T.reshape(*shape, len(sets))
        return np.maximum(gains, 0)


def spiteful(position, seat, chance):
    """The expert, but it likes to leave its markers where they hinder its rival, or do not help."""
    turn = _spiteful_turn(replace(position, runners=(), roll=(), last=None), seat)
    return next(iter(turn.gains(position, seat)))


@lru_cache(maxsize=2)
def _spiteful_turn(position, seat):
    mountain, own, rival = position.mountain, position.markers[seat], position.markers[1 - seat]
    bonus = {"forced": 0.005, "jump": -0.01}[mountain.squares]
    bonuses = np.zeros((len(own), TALLEST + 1), np.float32)
    for column in COLUMNS:
        top = mountain.tops[column]
        was_in_the_way = rival[column] < own[column] < top
        for at in set(range(own[column] + 1, top + 1)) - {rival[column]} | {top}:
            room = mountain.room_above(position.markers, seat, column, at)
            bonuses[column, room] = bonus * ((rival[column] < at < top) - was_in_the_way)
    turn = turn_of(position, seat)
    return Turn(Spiteful(turn.worth, bonuses), turn._no_stopping)


def would_win(position, seat):
    tops = position.mountain.tops
    topped = sum(at == tops[column] for column, at in position.runners)
    return len(position.conquered(seat)) + topped >= position.mountain.to_win


@dataclass(frozen=True)
class Counting:
    """Keller's Rule of 28, as Glenn and Aloi generalise it. Weights are for columns 2 to 7."""

    stop_weights: tuple[int, ...]
    step_weights: tuple[int, ...]
    all_odd: int
    all_even: int
    all_high: int
    all_low: int
    runner_cost: int
    threshold: int

    def __call__(self, position, seat, chance):
        runners = dict(position.runners)
        if position.roll:
            in_glenns_order = sorted(position.moves(seat), key=lambda move: move.numbers[::-1])
            return max(in_glenns_order, key=lambda move: self.score(runners, move.numbers))
        if position.held_in(seat):
            return ROLL
        if would_win(position, seat):
            return STOP
        markers = position.markers[seat]
        count = sum(
            (at - markers[c] + 1) * weigh(self.stop_weights, c) for c, at in runners.items()
        )
        enough = len(runners) == RUNNERS and count + self.difficulty(runners) >= self.threshold
        return STOP if enough else ROLL

    def score(self, runners, climb):
        new = set(climb).difference(runners)
        steps = sum(weigh(self.step_weights, column) for column in (*climb, *new))
        return steps - self.runner_cost * len(new) - self.difficulty({*runners, *new})

    def difficulty(self, columns):
        if len(columns) < RUNNERS:
            return 0
        odd = sum(column % 2 for column in columns)
        return (
            self.all_odd * (odd == RUNNERS)
            + self.all_even * (odd == 0)
            + self.all_high * (min(columns) >= 7)
            + self.all_low * (max(columns) <= 7)
        )


def weigh(weights, column):
    return weights[min(column, 14 - column) - 2]


rule_of_28 = Counting((6, 5, 4, 3, 2, 1), (1, 2, 3, 4, 5, 6), 2, -2, 4, 4, 6, 28)
glenn_and_aloi = Counting((7, 7, 3, 2, 2, 1), (7, 0, 2, 0, 4, 3), 7, 1, 6, 5, 6, 29)
