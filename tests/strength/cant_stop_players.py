"""Those whom the expert is measured against. A player is `(position, seat, chance) -> move`."""

from dataclasses import dataclass

from rules.cant_stop import coach
from rules.cant_stop.mountain import RUNNERS
from rules.cant_stop.position import ROLL, STOP
from rules.cant_stop.turn import _turn_of, turn_of
from rules.coach import Level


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
