import csv
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from random import Random

import pytest

from rules.games.shut_the_box.box import Box, without
from rules.games.shut_the_box.solver import BOXES_KEPT, solved

DOUBLE_SHUTTER = Box(one_die="total-six", back_row=True)
THAI = Box(closing="one-tile", one_die="never")
with (Path(__file__).parents[1] / "data" / "shut-the-box-values.csv").open() as values:
    REFERENCE = list(csv.DictReader(values))


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: " ".join(list(row.values())[:5]))
def test_reference_values(row):
    solution = solved(Box(int(row["tiles"]), row["closing"], row["one_die"], row["scoring"]))
    tiles = tuple(map(int, row["open"].split()))
    assert solution.shut_chance(tiles) == pytest.approx(float(row["shut_chance"]), rel=1e-10)
    assert solution.expected_score(tiles) == pytest.approx(float(row["expected_score"]), rel=1e-10)


@pytest.mark.parametrize(
    ("box", "chance", "within"),
    [
        (Box(), 956177159 / 9795520512, 1e-15),
        (Box(one_die="never"), 466473281 / 6530347008, 1e-15),
        (Box(closing="dice"), 0.00665082, 5e-9),
        (Box(12, one_die="never"), 0.00362218, 5e-9),
    ],
)
def test_known_chances_to_shut(box, chance, within):
    assert solved(box).shut_chance(box.all_open) == pytest.approx(chance, abs=within)


@pytest.mark.parametrize(
    ("box", "score", "within"),
    [
        (Box(), 11.009209, 5e-7),
        (Box(one_die="never"), 11.157508, 5e-7),
        (Box(closing="dice"), 24.602360, 5e-7),
        (DOUBLE_SHUTTER, 19.427, 5e-4),
    ],
)
def test_known_averages(box, score, within):
    assert solved(box).expected_score(box.all_open) == pytest.approx(score, abs=within)


@pytest.mark.parametrize("box", [THAI, DOUBLE_SHUTTER, Box(10, "dice", "total-six", "digits")])
def test_each_value_follows_from_the_box_s_own_moves(box):
    expected, chance = solved(box).expected_score, Random(1)

    def after(tiles, roll):
        left = (without(tiles, closing) for closing in box.closings(tiles, roll))
        return min(map(expected, left), default=box.score(tiles))

    tiles = ()
    for _ in range(150):
        tiles = tiles or box.all_open
        throws = [list(product(range(1, 7), repeat=n)) for n in (2, 1)]
        averages = [sum(after(tiles, roll) for roll in rolls) / len(rolls) for rolls in throws]
        assert expected(tiles) == pytest.approx(min(averages[: 1 + box.allows_one_die(tiles)]))
        closings = [closing for roll in throws[0] for closing in box.closings(tiles, roll)]
        tiles = without(tiles, chance.choice(closings)) if closings else ()


@pytest.mark.parametrize("box", [Box(), THAI, DOUBLE_SHUTTER, Box(scoring="digits")])
def test_the_spread_of_scores_agrees_with_the_values(box):
    solution = solved(box)
    graph = solution.graph
    steady = graph.spread(solution.for_score.values)
    assert steady.sum() == pytest.approx(1)
    assert steady @ graph.scores == pytest.approx(solution.expected_score(box.all_open))
    shut = graph.spread(solution.for_shutting.values)[0]
    assert shut == pytest.approx(solution.shut_chance(box.all_open))


def test_threads_that_ask_together_share_one_solution():
    with ThreadPoolExecutor(8) as threads:
        solutions = list(threads.map(solved, [Box(11)] * 8))
    assert all(solution is solutions[0] for solution in solutions)


def test_only_so_many_boxes_are_kept():
    first = solved(Box())
    for tiles, scoring in list(product(range(2, 9), ("sum", "count")))[:BOXES_KEPT]:
        solved(Box(tiles, scoring=scoring))
    assert solved(Box()) is not first
