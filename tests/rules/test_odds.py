import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

import rules.table
from rules import odds
from rules.games import GAMES
from rules.refusal import Refusal


def answer(**query):
    return odds.answer({"game": "shut-the-box", **query})


def ask(**typed):
    return odds.ask("shut-the-box", **{"rules": {}} | typed)


def test_a_roll_lists_its_moves_best_first():
    reply = answer(open=[3, 5, 8], roll=[3, 5])
    assert list(reply) == ["shut_chance", "expected_score", "moves"]
    assert [move["shut"] for move in reply["moves"]] == [[8], [5, 3]]
    assert reply["moves"][1] == {
        "shut": [5, 3],
        "shut_chance": pytest.approx(5 / 36),
        "expected_score": pytest.approx(8 * 31 / 36),
    }
    assert reply["shut_chance"] == answer(open=[8, 5, 3])["shut_chance"]


@pytest.mark.parametrize(
    ("tiles", "rules", "dice"), [([1], {}, 1), ([1], {"one-die": "never"}, 2), ([4, 5, 6], {}, 2)]
)
def test_without_a_roll_it_says_how_many_dice(tiles, rules, dice):
    reply = answer(open=tiles, rules=rules)
    assert reply["dice"] == reply["dice_to_shut"] == dice


def test_variants_are_answered():
    shutter = {"variant": "double-shutter"}
    assert answer(rules=shutter)["expected_score"] == pytest.approx(19.427, abs=5e-4)
    assert "Shut 3 + back 7: 100.00%" in ask(open="3 -7", roll="4 6", rules=shutter)
    thai = answer(rules={"variant": "thai"}, roll=[3, 5])
    assert sorted(move["shut"] for move in thai["moves"]) == [[3], [5], [8]]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"game": ["shut-the-box"]}, "`game` must be"),
        ({"@everyone": 1}, "has only"),
        ({"rules": []}, "`rules` must be an object"),
        ({"rules": {"@everyone": 1}}, "has no option"),
        ({"rules": {"tiles": 11}}, "`tiles` must be"),
        ({"rules": {"closing": ["@everyone"]}}, "`closing` must be"),
        ({"rules": {"variant": "thai", "closing": "any"}}, "decides `closing`"),
        ({"open": "@everyone"}, "list of whole numbers"),
        ({"open": [True]}, "list of whole numbers"),
        ({"open": [1.0]}, "list of whole numbers"),
        ({"open": [10]}, "1 to 9"),
        ({"open": [3, 3]}, "twice"),
        ({"open": [3], "rules": {"variant": "double-shutter"}}, "add -7"),
        ({"roll": []}, "one die or two"),
        ({"roll": [1, 2, 3]}, "one die or two"),
        ({"roll": [0, 7]}, "from 1 to 6"),
        ({"roll": [3]}, "do not allow one die"),
        ({"open": [], "roll": [1, 2]}, "box is shut"),
    ],
)
def test_a_bad_query_is_refused_with_its_cause(query, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        answer(**query)
    assert "@everyone" not in str(refusal.value)


def test_a_game_without_odds_is_refused(monkeypatch):
    monkeypatch.setitem(GAMES, "table", replace(GAMES["shut-the-box"], name="table", title="Darts"))
    monkeypatch.setitem(sys.modules, "rules.games.table", rules.table)  # a folder with no `odds`
    with pytest.raises(Refusal, match="no odds for Darts"):
        odds.answer({"game": "table"})
    assert "table" not in odds.games_with_odds()


def test_answers_in_words():
    assert ask(open="1") == (
        "With best play: 16.67% to shut the box, expected score 0.83.\nRoll one die."
    )
    assert "cannot be used" in ask(open="9", roll="1 1")
    assert ask(open=",") == "The box is shut, and scores 0."


@pytest.mark.parametrize(("tiles", "roll"), [("3,5,8", "3+5"), (" 8, 5  3", "5 + 3")])
def test_typed_forms_agree(tiles, roll):
    assert ask(open=tiles, roll=roll) == ask(open="3 5 8", roll="3 5")


def test_typed_steps_become_a_query(monkeypatch):
    monkeypatch.setattr(odds, "_odds_of", lambda _: SimpleNamespace(answer=dict, in_words=dict))
    typed = {"markers": "7:3, 6: 2 / / 8:1", "runners": "7:5", "roll": "1 2 3 4"}
    assert odds.ask("cant-stop", **typed, rules={"board": "classic"}) == {
        "game": "cant-stop",
        "rules": {"board": "classic"},
        "markers": [{"7": 3, "6": 2}, {}, {"8": 1}],
        "runners": {"7": 5},
        "roll": [1, 2, 3, 4],
    }


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"open": "@everyone"}, "Write `open`"),
        ({"open": "²"}, "Write `open`"),
        ({"open": "1 " * 200}, "too long"),
        ({"roll": "@everyone"}, "Write `roll`"),
        ({"markers": "7:@everyone"}, "column:step"),
        ({"runners": "7:1 07:2"}, "twice"),
        ({"markers": "7:3"}, "has only"),
    ],
)
def test_bad_typing_is_refused_without_an_echo(typed, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        ask(**typed)
    assert "@everyone" not in str(refusal.value)
    assert len(str(refusal.value)) < 100
