"""`/odds` plays by the server's house rules, and says what it assumed."""

import pytest

from rules import odds


async def house_rules(pub, mod, **rules):
    await pub.slash(mod, "admin house-rules shut-the-box", **rules)


async def test_house_rules_apply_unless_they_are_typed_over(pub, mod):
    await house_rules(pub, mod, tiles=12, rounds=3)
    answer = (await pub.slash(pub.ann, "odds", open="12", roll="6 6")).text
    assert "Shut 12" in answer and "house rules apply: `tiles: 12`." in answer
    usual = (await pub.slash(pub.ann, "odds", tiles=9)).text
    assert "9.76%" in usual and "house rules" not in usual


async def test_it_says_what_it_assumed(pub):
    guessed = (await pub.slash(pub.ann, "odds", roll="3+5")).text
    assert "assumed to be Shut the Box" in guessed and "Without `open`" in guessed
    named = (await pub.slash(pub.ann, "odds", game="cant-stop", markers="7:1")).text
    assert "to go bust" in named and "assumed" not in named and "Without" not in named


@pytest.mark.parametrize(
    ("typed", "causes"),
    [
        ({"roll": "1 2 3"}, ["one die or two", "assumed to be Shut the Box"]),
        ({"game": "cant-stop", "roll": "3 5"}, ["four dice"]),
        ({"open": "3 5", "runners": "7:1"}, ["leave out `runners`"]),
        ({"open": "3 5", "board": "classic"}, ["Shut the Box is not played with `board`"]),
    ],
)
async def test_an_error_names_what_was_typed_wrong(pub, typed, causes):
    answer = (await pub.slash(pub.ann, "odds", **typed)).text
    assert all(cause in answer for cause in causes), answer


@pytest.mark.parametrize(
    ("typed", "rules", "game"),
    [
        ({}, {}, "shut-the-box"),
        ({"roll": "3+5", "runners": " "}, {}, "shut-the-box"),
        ({"roll": "1 2 3 4"}, {}, "cant-stop"),
        ({"roll": "1 2", "markers": "7:1"}, {}, "cant-stop"),
        ({}, {"board": "classic"}, "cant-stop"),
        ({"open": "1", "roll": "1 2 3 4"}, {}, "shut-the-box"),
    ],
)
def test_the_game_is_guessed_from_what_fits(typed, rules, game):
    assert odds.likeliest_game(typed, rules).name == game


def test_any_script_of_digits_is_read():
    persian = odds.ask("shut-the-box", open="۳، ۵، ۸", roll="۳+۵", rules={})
    assert persian == odds.ask("shut-the-box", open="3 5 8", roll="3 5", rules={})
