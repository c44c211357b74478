import io
import json
import sys

import pytest

from bot.cli import main
from rules.odds import answer, ask, likeliest_game
from rules.refusal import Refusal
from tests.rules.games.test_canoga_coach import REFERENCE


def odds(own, rival, **rest):
    return answer({"game": "canoga", "open": [own, rival], **rest})


def test_a_batch_has_the_reference_values(monkeypatch, capsys):
    lines = (json.dumps({"game": "canoga", "open": [own, rival]}) for own, rival, _ in REFERENCE)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
    assert main(["odds", "--batch"]) == 0
    found = [json.loads(line)["win_chance"] for line in capsys.readouterr().out.splitlines()]
    assert found == pytest.approx([chance for *_, chance in REFERENCE], abs=1e-7)


def test_each_use_of_a_roll_has_the_chance_of_what_it_leaves():
    rival = [1, 4, 5, 6, 7, 8, 9]
    assert odds([9, 5], rival, roll=[2, 3])["moves"] == [
        {"reopen": [3, 2], "win_chance": 1},
        {"shut": [5], "win_chance": odds([9], rival)["win_chance"]},
    ]


def test_a_roll_that_cannot_be_used_leaves_what_the_rival_lacks():
    found = odds([9], [2, 7], roll=[1, 1])
    assert found["moves"] == []
    assert found["win_chance_if_stuck"] == 1 - odds([2, 7], [9])["win_chance"]


def test_a_typed_position_is_recognised_and_answered_in_words():
    assert likeliest_game({"open": "1 2 / 3 9"}, {}).name == "canoga"
    assert "40.32%" in ask("canoga", rules={})
    assert ask("canoga", open="1 / 1 2 3 4 5 6 7 8 9", rules={}).endswith("Roll one die.")
    assert "- Reopen 9: 100.00%" in ask("canoga", open="7/1,2,3,4,5,6,7,8", roll="4 5", rules={})
    with pytest.raises(Refusal, match="a slash"):
        ask("canoga", open="1 2", rules={})


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"open": [1, 2]}, "not-two-boxes"),
        ({"open": "12"}, "not-two-boxes"),
        ({"open": [[1], [2], [3]]}, "not-two-boxes"),
        ({"open": [[True], [[2]]]}, "not-two-boxes"),
        ({"open": [[10], [1]]}, "no-such-tile"),
        ({"open": [[1], [2, 2]]}, "tile-twice"),
        ({"open": [[1], []]}, "box-shut"),
        ({"roll": [1, 7]}, "bad-roll"),
        ({"roll": "12"}, "bad-roll"),
        ({"roll": [3]}, "one-die-not-allowed"),
        ({"rules": {"tiles": 12}}, "no-such-option"),
        ({"runners": {}}, "unknown-field"),
    ],
)
def test_what_is_not_a_position_is_refused(fields, code):
    with pytest.raises(Refusal) as refusal:
        answer({"game": "canoga", **fields})
    assert refusal.value.code == code
