"""Seeded games of every variant, through every function of their boards."""

import re
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image

from cogs.games import view_of
from rules.games import GAMES
from tests.cogs.games.games import positions, rules_of, seated

BOX, CLIMB = "shut-the-box", "cant-stop"
TABLES = {
    "solo": (BOX, {}, 1, False),
    "long": (BOX, {"rounds": 20, "closing": "dice", "scoring": "count"}, 2, False),
    "digits": (BOX, {"variant": "full-house", "scoring": "digits", "limit": 10**15}, 3, False),
    "elimination": (BOX, {"limit": 45, "ties": "playoff"}, 8, False),
    "play-off": (BOX, {"scoring": "count", "ties": "playoff"}, 8, False),
    "thai": (BOX, {"variant": "thai", "rounds": 3}, 2, False),
    "double-shutter": (BOX, {"variant": "double-shutter", "rounds": 3}, 2, False),
    "fecha-a-caixa": (BOX, {"variant": "fecha-a-caixa", "limit": 80}, 4, False),
    "night": (BOX, {"rounds": 2}, 30, True),
    "solo climb": (CLIMB, {"board": "classic"}, 1, False),
    "ten": (CLIMB, {"columns": 5}, 4, False),
    "classic": (CLIMB, {"board": "classic"}, 4, False),
    "classic, own": (CLIMB, {"board": "classic", "claims": "own"}, 3, False),
}
PICTURES_A_GAME = 20
LONG_NAME = "W" * 78
LABEL = re.compile(
    r"(Roll|Roll one die|Stop|(back )?\d+( \+ (back )?\d+)*|\d+ & \d+)( · [^·]{1,20})?"
)


@pytest.fixture(params=TABLES)
def table(request):
    game, options, seats, night = TABLES[request.param]
    return view_of(GAMES[game]), rules_of(game, options, night), seats, night


@pytest.mark.parametrize("mishaps", [0, 0.1])
def test_words_fit_in_every_position(table, mishaps):
    board, rules, seats, night = table
    players, viewer = seated(seats, LONG_NAME), seats - 1 if night else None
    for position in positions(rules, seats, seed=1, mishaps=mishaps):
        text = board.text(position, players, viewer)
        assert max(map(len, text.splitlines())) <= 28
        assert LONG_NAME not in text
        assert len(board.stage(position)) <= 50
        assert len(board.news(position, players, viewer)) <= 600
        assert all(0 < len(board.score(position, seat)) <= 110 for seat in range(seats))
        for seat in position.due:
            assert 0 < len(board.prompt_for(position, seat, "").strip()) <= 60
            labels = [board.label(position, seat, [move]) for move in position.moves(seat)]
            assert len(set(labels)) == len(labels)
            assert all(LABEL.fullmatch(label) and len(label) <= 80 for label in labels)


@pytest.mark.parametrize("mishaps", [0, 0.1])
def test_pictures_fit_and_differ_as_their_alt_text_does(table, mishaps):
    board, rules, seats, night = table
    players, viewer = seated(seats, LONG_NAME), seats - 1 if night else None
    game = list(positions(rules, seats, seed=2, mishaps=mishaps))
    alts = {}
    for position in game[:: -(len(game) // PICTURES_A_GAME + 1)]:
        png, alt = board.picture(position, players, viewer)
        image = Image.open(BytesIO(png))
        assert (image.format, image.width) == ("PNG", 720)
        assert image.height <= 800
        assert len(png) < 50_000
        assert len(alt) <= 1024
        assert alts.setdefault(png, alt) == alt
    assert len(alts) > 1


def test_the_guide_is_short_and_has_an_example(table):
    board, rules, _, _ = table
    assert len(board.guide(rules)) <= 1200
    assert board.guide(rules).count("**Example.**") == 1


def test_importing_draws_nothing():
    script = (
        "from PIL import Image, ImageFont\n"
        "Image.new = ImageFont.load_default = None\n"
        "import cogs.art.chart, cogs.art.podium, cogs.games.cant_stop, cogs.games.shut_the_box"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
