import io
import json
import subprocess
import sys
from itertools import product

import pytest

from bot.cli import main
from rules.games import GAMES
from rules.games.shut_the_box.options import VARIANT
from rules.local import LocalGame

FIRST_MOVES = "1\n" * 3_000


@pytest.fixture
def play(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(command, typed=FIRST_MOVES):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = main(["play", *command.split()])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(("game", "who"), [*product(GAMES, ["--players 2", "--computer novice"])])
def test_every_game_ends_in_a_record_that_verifies(play, tmp_path, game, who):
    # Where the second choice is not on offer it is refused, and the first is taken.
    typed = "2\n1\n" * 3_000 if game == "cant-stop" else FIRST_MOVES
    status, out, err = play(f"{game} {who} --seed 1 --record game.json", typed)
    assert (status, err) == (0, "")
    assert "\nResult\n1. " in out
    assert main(["verify", "game.json"]) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]
    second = "computer" if "computer" in who else "person"
    assert json.loads((tmp_path / "game.json").read_text())["seats"] == ["person", second]


@pytest.mark.parametrize("variant", VARIANT.choices)
def test_a_games_options_are_flags(play, tmp_path, variant):
    _, out, _ = play(f"shut-the-box --variant {variant} --rounds 2 --players Ann Bob --record r")
    assert "Round 2 of 2" in out
    assert "Ann> " in out and "Bob> " in out
    assert json.loads((tmp_path / "r").read_text())["options"] == {"variant": variant, "rounds": 2}


def test_one_person_plays_alone_unless_the_game_is_a_duel(play):
    assert "Regular" not in play("shut-the-box")[1]
    assert "Regular rolls" in play("high-rollers")[1]
    assert "Novice 2 rolls" in play("shut-the-box --computer novice novice")[1]


def test_a_seed_fixes_the_game_as_it_does_for_a_program(play):
    seven, again, eight = (play(f"high-rollers --seed {seed}") for seed in (7, 7, 8))
    assert seven == again != eight
    assert play("high-rollers") != play("high-rollers")
    dice = LocalGame("shut-the-box", 1, seed=7).play("roll").dice
    assert "rolls [{}] [{}]".format(*dice) in play("shut-the-box --seed 7")[1]


def test_bad_input_asks_again_and_changes_nothing(play):
    bad = ["0", "99", "-1", "shut 9 9", "roll 7", "²", "9" * 5_000, "\udcff"]
    _, out, _ = play("shut-the-box --seed 3", "\n".join([*bad, "", "", "hint", "shut 1 5", ""]))
    assert out.count("That move is not on offer.") == len(bad)
    assert out.count(" rolls ") == 1
    assert "There is more than one move." in out
    assert "Best: shut 6." in out
    assert "shut 5 1 costs 5.18 points" in out
    assert ". 2 3 4 . 6 7 8 9" in out


@pytest.mark.parametrize("typed", ["", "1\nquit\n1\n"])
def test_leaving_is_clean_and_writes_no_record(play, tmp_path, typed):
    status, out, err = play("high-rollers --record game.json", typed)
    assert (status, err) == (0, "")
    assert out.endswith("You left the game, so it has no record.\n")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("high-rollers --players 1", "duel"),
        ("high-rollers --players 3", "2 seats"),
        ("high-rollers --players 0", "--players"),
        ("shut-the-box --limit 40 --rounds 3", "Leave one of them out"),
        ("shut-the-box --rounds 0", "`rounds`"),
        ("high-rollers --record nowhere/game.json", "No such file"),
        ("high-rollers --record kept", "File exists"),
    ],
)
def test_what_cannot_work_is_refused_before_the_game(play, tmp_path, command, cause):
    (tmp_path / "kept").write_text("precious")
    status, out, err = play(command)
    assert (status, out) == (2, "")
    assert cause in err
    assert (tmp_path / "kept").read_text() == "precious"


def test_the_real_command_needs_no_discord_or_database_and_survives_bytes_that_are_not_text():
    script = (
        "import sys; from bot.cli import main; sys.stdin.reconfigure(errors='strict')\n"
        "status = main(['play', 'high-rollers', '--seed', '1'])\n"
        "sys.exit(status or bool({'discord', 'aiosqlite', 'psycopg', 'cogs'} & set(sys.modules)))"
    )
    typed = b"\xff\n" + FIRST_MOVES.encode()
    run = subprocess.run([sys.executable, "-c", script], input=typed, capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    assert b"not on offer" in run.stdout
    assert b"Result" in run.stdout
