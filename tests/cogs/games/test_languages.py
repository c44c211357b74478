"""The games leave no English in the pseudo-language, and draw the same picture in it."""

import re

import pytest

from cogs import locales
from cogs.art import lettering
from cogs.art.chart import history_chart
from cogs.games import Player, view_of
from cogs.kit.voice import Voice, speaking, translate
from rules import odds
from rules.games import GAMES
from rules.games.coach import Unit, coach_of
from rules.refusal import Refusal
from rules.table.current_tuning import COLOURS
from tests.cogs.games.games import positions, rules_of
from tests.cogs.games.test_every_board import TABLES

PSEUDO = Voice(locales.PSEUDO)
EVERY_TABLE = {**{game: (game, {}, 2, False) for game in GAMES}, **TABLES}


def english_in(*texts):
    """Any ASCII letter but a seat's, outside what people type."""
    bare = re.sub("`[^`]*`", "", " ".join(texts).replace("```", ""))
    return [word for word in re.findall("[A-Za-z]+", bare) if word not in ("A", "B", "C", "D")]


@pytest.mark.parametrize("name", EVERY_TABLE)
def test_a_board_has_no_english_left(name):
    game, options, seats, night = EVERY_TABLE[name]
    board, rules = view_of(GAMES[game]), rules_of(game, options, night)
    players = [Player(f"№{n}", f"№{n}", COLOURS[n % len(COLOURS)]) for n in range(seats)]
    viewer = 0 if night else None
    played = list(positions(rules, seats, seed=3, mishaps=0.05))
    with speaking(PSEUDO):
        texts = [board.guide(rules), *map(translate, rules.in_words())]
        for position in played[-200:]:
            texts += [board.text(position, players, viewer), board.news(position, players, viewer)]
            texts += [board.stage(position), board.legend(position, viewer)]
            texts.append(board.score(position, 0))
            for seat in sorted(position.due)[:1]:
                texts.append(board.prompt_for(position, seat, "№"))
                for move in position.moves(seat):
                    texts.append(board.label(position, seat, [move]))
                    texts.append(board.move_name(position, seat, move))
        pictures = [board.picture(position, players, viewer) for position in played[-3:]]
    assert not english_in(*texts, *(picture.alt for picture in pictures))
    assert pictures[-1].png == board.picture(played[-1], players, viewer).png


def test_a_picture_holds_no_words(monkeypatch):
    written, glyph = set(), lettering._glyph
    monkeypatch.setattr(lettering, "_glyph", lambda c, style: written.add(c) or glyph(c, style))
    history_chart([], [5, 1200])
    for game in GAMES:
        players = [Player("A", "A", colour) for colour in COLOURS[:2]]
        played = list(positions(rules_of(game, {}), 2, seed=1, mishaps=0.1))
        for position in (*played[:6], played[-1]):
            view_of(GAMES[game]).picture(position, players, None)
    assert "=" in written
    assert set(filter(str.isalpha, written)) <= {"A", "B"}


@pytest.mark.parametrize("game", GAMES)
def test_advice_has_no_english_left(game):
    position = rules_of(game, {}).begin(2, 0)
    advice = coach_of(GAMES[game]).advise(position, 0)
    with speaking(PSEUDO):
        assert not english_in(
            *map(translate, [advice.outlook, advice.caveat, advice.unit.of(0.001)])
        )


def test_a_figure_is_worded_with_its_unit():
    assert [Unit.POINTS.of(n) for n in (1, 1.5, 1200.0, 0.001)] == [
        "1 point",
        "1.50 points",
        "1,200 points",
        "under 0.01 points",
    ]
    assert Unit.POT.of(2.5) == "2.50% of the pot"


@pytest.mark.parametrize(
    ("game", "typed"),
    [
        ("shut-the-box", {"open": "1 2 3"}),
        ("shut-the-box", {"open": "1 2 3", "roll": "1 2"}),
        ("shut-the-box", {"open": "13"}),
        ("shut-the-box", {"open": "x"}),
        ("cant-stop", {"runners": "7:3"}),
        ("cant-stop", {"roll": "1 2 3 4"}),
        ("cant-stop", {"runners": "7:30"}),
        ("canoga", {"open": "1 5 / 3 9"}),
        ("canoga", {"open": "1 5 / 3 9", "roll": "2 3"}),
        ("canoga", {"open": "1 5"}),
    ],
)
def test_odds_and_their_refusals_have_no_english_left(game, typed):
    try:
        words = odds.ask(game, rules={}, **typed)
    except Refusal as refusal:
        words = refusal.message
        assert refusal.code != Refusal.code
    with speaking(PSEUDO):
        assert not english_in(translate(words))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_and_its_options_have_no_english_left(game):
    texts = [game.title, game.summary, game.average]
    for option in game.options:
        texts += [option.help, *option.choices.values()]
    with speaking(PSEUDO):
        assert not english_in(*map(translate, texts))
