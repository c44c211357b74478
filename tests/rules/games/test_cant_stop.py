import json
from fractions import Fraction
from pathlib import Path

import pytest

from rules.games.cant_stop import GAME
from rules.games.game import Setting
from rules.refusal import Refusal
from tests.rules.playing import Sitting

REFERENCE = (Path(__file__).parents[1] / "data" / "cant-stop-moves.jsonl").read_text().splitlines()


def climbing(markers=({}, {}), runners=(), options=None):
    """Seat 0 is about to roll."""
    options = {"pace": "normal"} | (options or {})
    sitting = Sitting("cant-stop", options, people=len(markers)).start()
    heights = tuple(tuple(own.get(column, 0) for column in range(13)) for own in markers)
    sitting.arrange(markers=heights, runners=tuple(sorted(dict(runners).items())))
    if sitting.position.mountain.claims == "all":
        conquered = map(sitting.position.conquered, range(len(markers)))
        sitting.arrange(closed=frozenset().union(*conquered))
    return sitting


def climbs(sitting, *roll):
    position = sitting.roll(*roll).position
    return [move.numbers for move in position.moves(0)] if position.roll else "bust"


@pytest.mark.parametrize(
    ("runners", "roll", "expected"),
    [
        ({}, (2, 3, 4, 5), [(5, 9), (6, 8), (7, 7)]),
        ({5: 1, 7: 1, 9: 1}, (1, 2, 3, 4), [(5, 5), (7,)]),
        ({5: 1, 7: 1, 9: 1}, (1, 1, 2, 2), "bust"),
        ({2: 1, 12: 1}, (3, 3, 4, 4), [(6,), (7, 7), (8,)]),
        pytest.param({6: 1, 8: 1}, (3, 3, 4, 4), [(6, 8), (7, 7)], id="never half a pair"),
        pytest.param({2: 9}, (1, 1, 1, 1), [(2,)], id="one step left"),
        pytest.param({2: 10}, (1, 1, 1, 1), "bust", id="runner at the top"),
    ],
)
def test_climbs(runners, roll, expected):
    assert climbs(climbing(runners=runners), *roll) == expected


def test_the_reference_moves():
    def by_column(heights):
        return {int(column): height for column, height in heights.items()}

    assert len(REFERENCE) == 120
    for case in map(json.loads, REFERENCE):
        markers = [by_column(own) for own in case["markers"]]
        sitting = climbing(markers, by_column(case["runners"]), case["rules"])
        expected = sorted(map(tuple, case["moves"])) or "bust"
        assert climbs(sitting, *case["roll"]) == expected, case


def test_a_roll_that_names_only_closed_columns_is_a_bust():
    sitting = climbing([{9: 10}, {10: 10, 11: 10}], options={"claims": "all"})
    assert climbs(sitting, 4, 5, 5, 6) == "bust"


@pytest.mark.parametrize(
    ("options", "tops", "claims"),
    [
        ({}, (10,) * 11, "own"),
        ({"board": "classic"}, (3, 5, 7, 9, 11, 13, 11, 9, 7, 5, 3), "all"),
        ({"board": "classic", "claims": "own"}, (3, 5, 7, 9, 11, 13, 11, 9, 7, 5, 3), "own"),
    ],
)
def test_boards(options, tops, claims):
    mountain = GAME.rules(options, Setting()).mountain
    assert (mountain.tops[2:], mountain.claims) == (tops, claims)


@pytest.mark.parametrize(
    ("columns", "chance"),
    [((6, 7, 8), "149/162"), ((4, 6, 8), "1181/1296"), ((5, 7, 9), "553/648"),
     ((2, 3, 12), "71/162")],
)  # fmt: skip
def test_the_chance_to_climb(columns, chance):
    position = climbing(runners=dict.fromkeys(columns, 1)).position
    assert 1 - position.bust_chance(0) == Fraction(chance)


def test_a_runner_enters_above_its_own_marker_and_stopping_keeps_it():
    sitting = climbing([{7: 3}, {7: 5}])
    assert sitting.offered() == ["roll 4"]
    assert sitting.roll(3, 4, 3, 4).press("climb 7 7").offered() == ["roll 4", "stop"]
    assert [own[7] for own in sitting.press("stop").position.markers] == [5, 5]
    assert (sitting.due, sitting.position.runners) == ([1], ())


def test_a_bust_loses_even_a_runner_at_the_top():
    sitting = climbing([{7: 3}, {}], {5: 1, 7: 10, 9: 1}).roll(1, 1, 2, 2)
    assert (sum(sitting.position.markers[0]), sitting.due) == (3, [1])
    assert (sitting.position.last.steps, sitting.position.tally(0).busts) == (9, 1)


@pytest.mark.parametrize(
    ("claims", "rival", "offered"), [("own", 4, "climb 2 2"), ("all", 0, "roll 4")]
)
def test_claims(claims, rival, offered):
    sitting = climbing([{}, {2: 4}], {2: 10}, {"claims": claims}).press("stop")
    assert sitting.position.markers[1][2] == rival
    assert sitting.roll(1, 1, 1, 1).offered() == [offered]


def test_winning_with_four_columns_is_paid_once():
    sitting = climbing([{2: 10, 3: 10}, {}], {6: 10, 8: 10}, {"ante": 20}).press("stop")
    assert (sitting.table.winners, sitting.gains) == ((1,), {1: 20, 2: -20})


@pytest.mark.parametrize("columns", [3, 4, 5])
def test_it_takes_the_stated_number_of_columns(columns):
    def stop_with(conquered):
        markers = [dict.fromkeys(range(2, conquered + 1), 10), {}]
        return climbing(markers, {12: 10}, {"columns": columns}).press("stop").table.winners

    assert (stop_with(columns - 1), stop_with(columns)) == ((), (1,))


@pytest.mark.parametrize(
    ("claims", "columns", "seats"), [("all", 3, 4), ("all", 4, 3), ("all", 5, 2), ("own", 5, 4)]
)
def test_a_seat_is_refused_if_nobody_might_win(claims, columns, seats):
    sitting = Sitting("cant-stop", {"claims": claims, "columns": columns}, people=seats)
    with pytest.raises(Refusal, match="is full" if seats == 4 else "nobody winning"):
        sitting.join(9)


def test_losers_rank_by_columns_then_by_their_best_columns():
    markers = [{2: 10, 3: 10}, dict.fromkeys(range(2, 13), 8), {4: 9, 5: 9, 6: 7}, {7: 10}]
    assert climbing(markers, {8: 10}).press("stop").table.result.places == (1, 4, 3, 2)


def test_a_leavers_markers_go_and_their_columns_stay_closed():
    sitting = climbing([{2: 10, 7: 4}, {}, {}], {7: 6}, {"claims": "all"}).forfeit(0)
    assert (sum(sitting.position.markers[0]), sitting.position.runners) == (0, ())
    assert sitting.roll(1, 1, 1, 1, seat=1).position.last.how == "bust"
