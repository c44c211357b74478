from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from cogs.games import canoga as board
from rules.games.canoga.position import Canoga, Limits
from rules.games.game import Move
from tests.cogs.games.games import positions, rules_of, seated

ALL = tuple(range(1, 10))
PLAYERS = seated(2, "P")


def after(own, rival, *steps, **fields):
    """Each step is a move's text, or the dice of a roll."""
    position = Canoga(Limits(2, 100), 0, 0, (own, rival), **fields)
    for step in steps:
        move = Move.parse(step) if isinstance(step, str) else Move("roll", (len(step),))
        position = position.play(position.seat, move, lambda *_, step=step: step)
    return position


def test_the_buttons_say_whose_tiles_they_move_and_mark_a_win():
    position = after((1, 4, 5), (1, 4, 5, 6, 7, 8, 9), (2, 3))
    labels = [board.label(position, 0, [move]) for move in position.moves(0)]
    assert labels == ["Shut 5", "Shut 4 + 1", "🏆 Reopen 3 + 2"]
    assert board.prompt_for(position, 0, "Ann") == "Ann rolled 5: shut or reopen"


def test_an_ended_turn_is_told_until_the_next_roll():
    steps = (1, 1), "shut 2", (3, 4), "reopen 7", (1, 2)
    position = after((2, 8, 9), (1, 2, 3, 4, 5, 6, 9), *steps)
    assert board.news(position, PLAYERS, None) == (
        "🎲 **P\\_0** shut 2, reopened 7, and is stuck on 1 + 2."
    )
    assert board.text(position, PLAYERS, None).splitlines()[1:-1] == [
        " A  · · · · · · · 8 9",
        ">B  1 2 3 4 5 6 7 · 9",
        "─────────────────────",
        "[1] [2]",
        "A is stuck.",
    ]
    assert board.picture(position, PLAYERS, None).alt == (
        "P_0's box A. Open tiles: 8, 9. P_1's box B. Open tiles: 1, 2, 3, 4, 5, 6, 7, 9. "
        "Just reopened: 7. Dice: 1 and 2. P_0 is stuck."
    )
    assert not board.news(position.play(1, Move("roll", (2,)), lambda *_: (1, 1)), PLAYERS, None)


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (after((7,), ALL, (3, 4), "shut 7"), "**shut the box** and wins game 1"),
        (after(ALL, ALL[:-1], (4, 5), "reopen 9"), "**reopened the last tile** and wins game 1"),
        (after((8,), (2, 7), (1, 1), turns_played=99), "**P\\_0** has the lower sum"),
        (after((9,), (2, 7), (1, 1), turns_played=99), "**P\\_0** started"),
        (after((9,), (2, 7), (1, 1), turns_played=96), "3 turns are left"),
        (after(ALL, ALL).time_out(frozenset({0})), "so **P\\_1** wins game 1"),
    ],
)
def test_the_news_says_how_a_game_ends(position, words):
    assert words in board.news(position, PLAYERS, None)


def test_the_picture_shows_whose_turn_it_is():
    position = after(ALL, ALL)
    first, second = (board.picture(replace(position, seat=n), PLAYERS, None) for n in (0, 1))
    assert first.png != second.png


@pytest.mark.parametrize("seed", range(3))
def test_everything_fits_in_every_position(seed):
    players, alts = seated(2, "W" * 78), {}
    game = list(positions(rules_of("canoga", {}), 2, seed, mishaps=0.02 * seed))
    for position in game:
        assert max(map(len, board.text(position, players, None).splitlines())) <= 28
        assert len(board.news(position, players, None)) <= 300
        for seat in position.due:
            labels = [board.label(position, seat, [move]) for move in position.moves(seat)]
            assert len(set(labels)) == len(labels)
    for position in game[:: -(len(game) // 10 + 1)]:
        png, alt = board.picture(position, players, None)
        assert Image.open(BytesIO(png)).width == 720
        assert len(png) < 50_000 and len(alt) <= 1024
        assert alts.setdefault(png, alt) == alt
