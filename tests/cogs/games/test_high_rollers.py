from io import BytesIO

import pytest
from PIL import Image

from cogs.games import Player, view_of
from rules.games.high_rollers import GAME
from rules.games.high_rollers.solver import usable_chance
from tests.rules.playing import Sitting, seeded_dice

board = view_of(GAME)
PLAYERS = [Player(r"Ann\_{roll}", "Ann_{roll}", "red"), Player("Bob", "Bob", "blue")]


def duel(**position):
    return Sitting("high-rollers").start().arrange(**position)


def labels(sitting):
    position, seat = sitting.position, sitting.due[0]
    return [board.label(position, seat, (move,)) for move in position.moves(seat)]


def test_buttons():
    assert labels(duel()) == ["Roll", "Pass the dice"]
    assert labels(duel().roll(2, 4)) == ["6", "5 + 1", "4 + 2", "3 + 2 + 1"]


@pytest.mark.parametrize(
    ("sitting", "news"),
    [
        (duel().press("pass"), r"**Ann\_{roll}** passed the dice."),
        (duel().press("pass").roll(2, 2), "A double earns **Bob** a marker"),
        (duel(open=(9,), markers=(1, 0)).roll(1, 2), "rolled 1 + 2 and is saved"),
        (duel(open=(9,)).roll(1, 2), "rolled 1 + 2 and is stuck, so **Bob** wins game 1"),
        (duel(open=(9,)).roll(1, 2).press("pass"), "wins game 1.\n**Bob** passed the dice."),
        (duel(open=(9,)).roll(4, 5).press("shut 9"), "rolled 4 + 5, **shut the box**"),
        (duel(open=(1, 9)).roll(4, 5).press("shut 9"), "**Bob** is next, and so wins"),
        (duel().time_out(), "ran out of time"),
    ],
)
def test_news(sitting, news):
    assert news in board.news(sitting.position, PLAYERS, None)


def test_a_lost_game_stays_in_the_news_above_a_fresh_box():
    sitting = duel(open=(2, 9)).roll(1, 2)
    assert "1 2 3 4 5 6 7 8 9" in board.text(sitting.position, PLAYERS, None)
    assert "wins game 1" in board.news(sitting.position, PLAYERS, None)
    assert board.news(sitting.roll(1, 2).position, PLAYERS, None) == ""


def test_the_alt_text_carries_the_position():
    position = duel(open=(2, 4, 9)).roll(2, 2).position
    assert board.picture(position, PLAYERS, None).alt == (
        "Open tiles: 2, 4, 9. Dice: 2 and 2. Rolled 4. "
        "Ann_{roll} has 0 games and 1 marker, and is in control. Bob has 0 games and 0 markers."
    )
    assert board.score(position, 0) == "**0 games** · 🛡️ 1 marker"


def test_every_position_of_a_match_is_drawn():
    steps = Sitting("high-rollers", dice=seeded_dice(0)).start().play_out().steps
    for position in (*(step.after.position for step in steps), duel().forfeit(0).position):
        assert Image.open(BytesIO(board.picture(position, PLAYERS, None).png)).width >= 720
        assert all(board.prompt_for(position, seat, "").strip() for seat in position.due)
        assert bool(board.stage(position)) == bool(position.due)


def test_the_example_in_the_guide_is_true():
    assert f"{round(36 * usable_chance((2, 9)))} rolls in 36" in board.guide(duel().table.rules)
    sitting = duel(open=(2, 9)).press("pass").roll(3, 3).roll(4, 1)
    assert sitting.position.won(0) == 1
