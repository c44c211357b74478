import pytest

from rules.games.coach import Mistake, Review, Unit
from rules.games.game import Move
from rules.games.verdict import Verdict, between, costly, of_one


def reviewed(par, result, costs, unit=Unit.POINTS):
    low_is_good = unit is Unit.POINTS
    skill = sum(costs) if low_is_good else -sum(costs)
    mistakes = tuple(Mistake(0, None, Move.parse("roll"), cost) for cost in costs)
    return Review(par, result - par - skill, skill, result, unit, low_is_good, mistakes)


@pytest.mark.parametrize(
    ("winners_costs", "losers_costs", "in_points", "in_chance"),
    [
        ([], [], Verdict.LUCK, Verdict.LUCK),
        ([9], [8], Verdict.LUCK, Verdict.LUCK),
        ([], [4], Verdict.MOSTLY_LUCK, Verdict.MOSTLY_LUCK),
        ([1], [4, 3], Verdict.CHOICES, Verdict.MOSTLY_LUCK),
        ([10], [30, 4], Verdict.CHOICES, Verdict.MOSTLY_LUCK),
        ([10], [30, 6], Verdict.CHOICES, Verdict.CHOICES),
    ],
)
def test_choices_decide_when_they_make_most_of_the_gap(
    winners_costs, losers_costs, in_points, in_chance
):
    assert between(reviewed(11, 5, winners_costs), reviewed(11, 15, losers_costs)) is in_points
    winner = reviewed(50, 100, winners_costs, Unit.CHANCE)
    assert between(winner, reviewed(50, 0, losers_costs, Unit.CHANCE)) is in_chance


def test_a_player_alone_is_measured_against_par():
    verdicts = [of_one(reviewed(11, 21, costs)) for costs in ([], [4], [6])]
    assert verdicts == [Verdict.LUCK, Verdict.MOSTLY_LUCK, Verdict.CHOICES]


def test_a_trifle_is_not_costly():
    assert [mistake.cost for mistake in costly(reviewed(11, 21, [2, 0.01]))] == [2]
