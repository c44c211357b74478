import doctest
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from rules.games import GAMES
from rules.games.game import Move
from rules.local import DuelResult, LocalGame, computer, duel
from rules.record import check, dumps, loads
from rules.refusal import Refusal

PAGE = Path(__file__).parents[2] / "docs/developers/programming.md"
EXAMPLES = [block.split("```")[0] for block in PAGE.read_text("utf-8").split("```python\n")[1:]]


def first_move(position, seat):
    return position.moves(seat)[0]


def finished(game):
    while not game.over:
        game.play(game.computer_move() or game.moves[-1])
    return game


@pytest.mark.parametrize("number", range(4))
def test_each_example_is_short_and_runs_by_itself(number):
    assert len(EXAMPLES) == 4
    assert len(EXAMPLES[number].splitlines()) < 20
    example = doctest.DocTestParser().get_doctest(EXAMPLES[number], {}, PAGE.name, None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried and not failed


def test_the_rules_load_neither_discord_nor_a_database_driver():
    script = (
        "import importlib, pkgutil, sys, rules\n"
        "for found in pkgutil.walk_packages(rules.__path__, 'rules.'):\n"
        "    importlib.import_module(found.name)\n"
        "print(*sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=PAGE.parents[2])
    loaded = set(run.stdout.decode().split())
    assert "rules.games.cant_stop.coach" in loaded
    assert not loaded & {"discord", "aiosqlite", "sqlite3", "psycopg", "storage", "bot", "cogs"}


def test_the_rules_are_marked_as_typed():
    assert files("rules").joinpath("py.typed").is_file()


@pytest.mark.parametrize("name", GAMES)
def test_a_game_against_a_computer_has_a_true_record_and_follows_its_seed(name):
    game, same, other = (
        finished(LocalGame(name, 1, computers=["novice"], seed=seed)) for seed in (1, 1, 2)
    )
    assert check(loads(dumps(game.record()).encode())).places == game.places
    assert game.record()["seats"] == ["person", "computer"]
    assert game.steps == same.steps != other.steps
    assert game.moves == ()


def test_a_move_can_be_typed_loosely():
    game = LocalGame("shut-the-box", seed=3)
    assert game.play(" Roll ").event.move == Move("roll", (2,))
    move = next(move for move in game.moves if len(move.numbers) == 2)
    for text in ("", "shut", "shut x", "shut 1 1"):
        with pytest.raises(Refusal, match="not on offer"):
            game.play(text)
    assert game.play("shut {1}+{0}".format(*move.numbers)).event.move == move


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda: LocalGame("darts"), "unknown-game"),
        (lambda: LocalGame("high-rollers", 0, computers=["expert"] * 2), "nobody-playing"),
        (lambda: LocalGame("high-rollers", 1), "duel-needs-two"),
        (lambda: LocalGame("high-rollers", options={"ante": 5}), "no-such-option"),
        (lambda: LocalGame("high-rollers").review(0), "game-not-over"),
        (lambda: finished(LocalGame("shut-the-box")).advice(), "game-over"),
        (lambda: duel("high-rollers", lambda *_: Move("cheat"), first_move), "move-not-offered"),
    ],
)
def test_a_mistake_is_refused_by_name(attempt, code):
    with pytest.raises(Refusal) as refusal:
        attempt()
    assert refusal.value.code == code


def test_a_duel_is_counted_for_its_first_strategy_and_each_starts_half():
    starters = []

    def watched(position, seat):
        starters.append(position.opener if not position.games else None)
        return first_move(position, seat)

    duel("high-rollers", watched, first_move, 2)
    assert set(starters) == {0, 1, None}
    expert, novice = (computer("shut-the-box", level) for level in ("expert", "novice"))
    result = duel("shut-the-box", expert, novice, 100)
    assert sum(result) == 100
    assert result.wins > result.losses


def test_the_interval_is_wilsons():
    assert DuelResult(40, 20, 40).interval() == pytest.approx((0.40383, 0.59617), abs=1e-5)
    assert DuelResult(0, 0, 10).interval() == pytest.approx((0, 0.27753), abs=1e-5)
    with pytest.raises(ValueError, match="between 0 and 1"):
        DuelResult(1, 0, 1).interval(95)
