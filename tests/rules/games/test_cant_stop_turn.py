"""The solver, against a slow search that knows only the rules and the fitted formula."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from math import exp, log, prod
from random import Random

import pytest

from rules.games.cant_stop import fitted, turn
from rules.games.cant_stop.amateurs import regular
from rules.games.cant_stop.menus import full_chances
from rules.games.cant_stop.mountain import COLUMNS, Mountain, chance_of_any
from rules.games.cant_stop.position import ROLL, STOP
from rules.games.cant_stop.turn import turn_of
from rules.games.cant_stop.worth import fitted_race
from tests.rules.games.cant_stop_positions import CLASSIC, TEN, arranged, positions_of_a_game

ROLLS = Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=4))


def turns_to_go(position, seat):
    board, to_win = position.mountain.board, position.mountain.to_win
    need = to_win - len(position.conquered(seat))
    base, softness, costs = fitted.PACES[board, to_win][need]
    weights = [
        exp(-costs[min(column, 14 - column) - 2][room - 1])
        for column, room in position.room(seat).items()
        if room
    ]
    return max(1, base - softness * log(sum(map(prod, combinations(weights, need)))))


def value_between_turns(position):
    rivals = position.playing - {0}
    if not position.due:
        return 1 if rivals else 0
    if not rivals:
        return -turns_to_go(position, 0)
    race = fitted_race(len(position.playing))
    threat = sum(race.threat(turns_to_go(position, rival)) for rival in rivals)
    return float(race.chance(turns_to_go(position, 0), threat))


def searched(start):
    """The gain of each move."""
    bust = value_between_turns(replace(start, runners=()))

    def gain(position, move):
        if move == STOP:
            return max(value_between_turns(position.play(0, STOP, None)) - bust, 0)
        if move != ROLL:
            return best(position.play(0, move, None))
        rolled = ((replace(position, roll=roll), ways) for roll, ways in ROLLS.items())
        return sum(ways * best_climb(one) for one, ways in rolled) / 6**4

    def best_climb(position):
        return max((gain(position, move) for move in position.moves(0)), default=0)

    best = cache(best_climb)
    return {move: gain(start, move) for move in start.moves(0)}


FIVE = Mountain("classic", "all", 5)
SMALL_TURNS = {
    "three runners": arranged(TEN, {6: 4, 7: 5}, runners={5: 7, 6: 6, 7: 7}),
    "one on top": arranged(CLASSIC, {7: 9}, {7: 12, 4: 5}, runners={2: 3, 7: 10, 8: 8}),
    "a column that a rival wants": arranged(
        CLASSIC, {6: 7}, {6: 10, 8: 9}, {3: 4}, runners={4: 4, 6: 9, 8: 8}, roll=(2, 2, 4, 4)
    ),
    "a win in reach": arranged(TEN, {6: 10, 7: 10}, {7: 8}, runners={4: 7, 8: 7, 9: 8}),
    "one runner free": arranged(
        FIVE,
        {4: 7, 5: 9, 9: 6, 10: 5, 11: 3, 3: 3},
        {6: 11, 8: 11, 9: 8},
        runners={2: 2, 7: 11},
        closed={4, 5, 6, 8},
    ),
    "every runner free": arranged(
        FIVE,
        {4: 7, 5: 9, 3: 5, 7: 10, 9: 7, 2: 1, 12: 2},
        {6: 11, 8: 11, 10: 7, 11: 5},
        closed={3, 4, 5, 6, 8, 10, 11},
    ),
}


@pytest.mark.parametrize("position", SMALL_TURNS.values(), ids=SMALL_TURNS)
def test_gains_agree_with_a_plain_search(position):
    assert turn_of(position, 0).gains(position, 0) == pytest.approx(searched(position), abs=2e-5)


def test_the_menus_of_three_runners_cover_every_roll_that_is_no_bust():
    for columns in combinations(COLUMNS, 3):
        assert full_chances(columns).sum() == pytest.approx(chance_of_any(frozenset(columns)))


def test_gains_depend_neither_on_the_cache_nor_on_other_threads():
    game = positions_of_a_game(CLASSIC, 2, Random(1), regular_move)
    positions = [position for position in game if position.runners or position.roll][:150]

    def gains(position):
        return list(turn_of(position, position.seat).gains(position, position.seat).items())

    def afresh(position):
        turn._turn_of.cache_clear()
        return gains(position)

    expected = list(map(afresh, positions))
    assert list(map(gains, positions)) == expected
    turn._turn_of.cache_clear()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(gains, positions)) == expected


def regular_move(position):
    return regular(position, position.seat)
