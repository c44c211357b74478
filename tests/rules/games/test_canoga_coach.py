from itertools import product
from random import Random

import numpy as np
import pytest

from rules.games.canoga import coach, solved
from rules.games.canoga._generate import Equations, packed
from rules.games.canoga.boxes import ROLL_ONE, ROLL_TWO, Boxes
from rules.games.canoga.position import Canoga, Limits
from rules.games.coach import Level
from rules.games.game import Move
from rules.local import computer, duel
from tests.rules.playing import Sitting, seeded_dice
from tests.strength.canoga import Expert, opener_wins, shipped

ALL = tuple(range(1, 10))
REFERENCE = [
    (ALL, ALL, 0.403197359),
    ((4, 7, 8, 9), (2, 4, 5, 9), 0.426357356),
    ((1, 2), (1, 3, 4, 5, 6, 8, 9), 0.615333332),
    ((1, 2, 3, 5, 6, 7, 8, 9), (2, 4, 5, 7), 0.544720687),
]


def one_game(own, rival, **fields):
    return Canoga(Limits(1, 100), 0, 0, (own, rival), **fields)


@pytest.fixture(scope="module")
def equations():
    return Equations()


@pytest.mark.parametrize(("own", "rival", "chance"), REFERENCE)
def test_the_table_has_the_reference_values(own, rival, chance):
    assert solved.win_chance(Boxes(own, rival)) == pytest.approx(chance, abs=1e-7)


def test_every_entry_of_the_table_satisfies_the_equations(equations):
    chances = shipped()
    a_turn_earlier = equations.turn(1 - chances[equations.turned])
    assert np.abs(a_turn_earlier - chances).max() <= solved.ROUNDING
    assert packed(chances) == solved._table()


def test_the_table_satisfies_the_game_as_a_table_plays_it():
    """Apart from the generator: every roll and move is made by the position itself."""

    def with_best_move(position):
        if position.roll:
            after = (position.play(0, move, None) for move in position.moves(0))
            return max(coach.match_chance(each, 0) for each in after)
        return coach.match_chance(position, 0)

    def rolling(position, move):
        rolls = list(product(range(1, 7), repeat=move.numbers[0]))
        after = (position.play(0, move, lambda *_, roll=roll: roll) for roll in rolls)
        return sum(map(with_best_move, after)) / len(rolls)

    luck = Random(1)
    for _ in range(80):
        position = one_game(*(tuple(sorted(luck.sample(ALL, luck.randint(1, 9)))) for _ in "ab"))
        chances = {move: rolling(position, move) for move in position.moves(0)}
        best = max(chances.values())
        assert coach.match_chance(position, 0) == pytest.approx(best, abs=1e-7)
        assert chances[coach.choose(position, 0, Level.EXPERT, luck)] > best - 1e-7
        for move, cost in coach.advise(position, 0).choices:
            assert cost == pytest.approx(100 * (best - chances[move]), abs=1e-4)


def test_the_search_for_a_rival_who_plays_for_the_limit_finds_one_when_it_is_near(equations):
    expert = Expert(equations).turn
    assert (
        opener_wins(equations, equations.turn, expert, 2)
        > opener_wins(equations, expert, expert, 2) + 0.001
    )


def test_the_expert_picks_its_dice():
    assert coach.advise(one_game((1,), ALL), 0).choices[0].move == ROLL_ONE
    assert coach.advise(one_game((5, 6), ALL[:-1]), 0).choices[0].move == ROLL_TWO


@pytest.mark.parametrize("level", Level)
def test_no_level_overlooks_a_win(level):
    position = one_game(ALL, ALL[:-1], roll=(4, 5))
    chosen = {coach.choose(position, 0, level, Random(seed)) for seed in range(20)}
    assert chosen == {Move("reopen", (9,))}


def test_the_expert_beats_the_novice():
    result = duel("canoga", computer("canoga"), computer("canoga", "novice"), 20)
    assert result.interval()[0] > 0.5


def test_a_hint_gives_the_chance_in_the_match_and_admits_to_ignoring_a_near_limit():
    game = 0.403197359
    in_the_match = game * (1 - game) + (game**2 + (1 - game) ** 2) * game
    advice = coach.advise(Sitting("canoga").start().position, 0)
    assert f"{in_the_match:.1%}" in advice.outlook
    assert not advice.caveat
    assert "limit" in coach.advise(one_game(ALL, ALL, turns_played=90), 0).caveat


@pytest.mark.parametrize("seat", [0, 1])
def test_a_review_adds_up_and_finds_no_fault_with_the_expert(seat):
    sitting, luck = Sitting("canoga", dice=seeded_dice(4)).start(), Random(4)
    while sitting.table.is_running:
        level = Level.EXPERT if sitting.due == [0] else Level.NOVICE
        sitting.press(str(coach.choose(sitting.position, sitting.due[0], level, luck)))
    review = coach.review(sitting.steps, seat)
    assert review.par + review.luck + review.skill == pytest.approx(review.result)
    assert review.result == 100 * (sitting.table.result.places[seat] == 1)
    assert bool(review.mistakes) == (seat == 1)
    assert review.skill == pytest.approx(-sum(mistake.cost for mistake in review.mistakes))
