import json
from pathlib import Path

import pytest

from rules.games.cant_stop.odds import answer, in_words
from rules.refusal import Refusal

REFERENCE = Path(__file__).parents[1] / "data" / "cant-stop-moves.jsonl"
CLASSIC = {"board": "classic"}


def ask(**fields):
    return answer({"game": "cant-stop", **fields})


def test_climbs_match_the_reference():
    for line in REFERENCE.read_text().splitlines():
        query = json.loads(line)
        expected = query.pop("moves")
        assert sorted(move["climb"] for move in answer(query)["moves"]) == expected


@pytest.mark.parametrize(
    ("columns", "chance"),
    [((6, 7, 8), 149 / 162), ((4, 6, 8), 1181 / 1296), ((2, 3, 12), 71 / 162), ((7,), 1)],
)
def test_the_chance_to_climb(columns, chance):
    assert ask(runners=dict.fromkeys(map(str, columns), 1))["advance_chance"] == chance


def test_a_column_that_a_rival_conquered_is_closed_only_under_claims_all():
    asked = {"markers": [{}, {"7": 10}], "roll": [1, 6, 1, 6]}
    for claims, climbs in (("own", [[2, 12], [7, 7]]), ("all", [[2, 12]])):
        moves = ask(rules={"claims": claims}, **asked)["moves"]
        assert sorted(move["climb"] for move in moves) == climbs


def test_the_winning_climb_comes_first_and_is_kept():
    told = ask(rules=CLASSIC, markers=[{"2": 3, "12": 3, "7": 12}, {}], roll=[1, 2, 3, 4])
    assert told["moves"][0] == {"climb": [3, 7], "then": "stop"}
    assert in_words(told).splitlines()[2] == "- Climb 3 & 7, then stop"
    json.dumps(told)


def test_with_no_roll_it_says_whether_to_stop():
    assert ask() == {"advance_chance": 1, "moves": [], "then": "roll"}
    told = ask(rules=CLASSIC, runners={"2": 2, "3": 3, "12": 2})
    assert (
        in_words(told) == "The next roll: 43.8% to climb, 56.2% to go bust.\nThe expert would stop."
    )


def test_a_bust_has_no_moves():
    told = ask(runners={"5": 1, "7": 1, "9": 1}, roll=[1, 1, 2, 2])
    assert told == {"advance_chance": 553 / 648, "moves": []}
    assert in_words(told).endswith("This roll is a bust.")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"@everyone": 1}, "has only `game`"),
        ({"rules": []}, "`rules` must be an object"),
        ({"rules": {"@everyone": 1}}, "has no option"),
        ({"rules": {"board": ["ten"]}}, "`board` must be"),
        ({"rules": {"columns": 6}}, "`columns` must be"),
        ({"markers": {"7": 1}}, "`markers` must be a list"),
        ({"markers": []}, "1 to 4"),
        ({"markers": [{}] * 5}, "1 to 4"),
        ({"markers": [7]}, "steps by column"),
        ({"markers": [{"@everyone": 1}]}, "not one of 2 to 12"),
        ({"markers": [{"7": True}]}, "whole number"),
        ({"markers": [{"7": -1}]}, "whole number"),
        ({"rules": CLASSIC, "markers": [{"2": 4}]}, "up to 3"),
        ({"rules": CLASSIC | {"columns": 5}, "markers": [{}] * 3}, "nobody winning"),
        ({"markers": [{}, {"6": 10, "7": 10, "8": 10}]}, "game is over"),
        ({"rules": CLASSIC, "markers": [{"2": 1}, {"2": 3}]}, "only one marker"),
        ({"runners": None}, "steps by column"),
        ({"runners": dict.fromkeys("4567", 1)}, "only 3 runners"),
        ({"runners": {"7": 0}}, "above step 0"),
        ({"markers": [{"7": 3}], "runners": {"7": 3}}, "above step 3"),
        ({"rules": CLASSIC, "markers": [{}, {"2": 3}], "runners": {"2": 1}}, "is closed"),
        ({"roll": []}, "four dice"),
        ({"roll": "1234"}, "four dice"),
        ({"roll": [1, 2, 3, 7]}, "four dice"),
        ({"roll": [1, 2, 3, 4.0]}, "four dice"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(fields, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        ask(**fields)
    assert "@" not in str(refusal.value)
