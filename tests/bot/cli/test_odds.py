import argparse
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli.odds import LONGEST_LINE, add_arguments, odds

GOOD = b'{"game": "shut-the-box", "open": [3, 5, 8], "roll": [3, 5]}'
PROGRAM = """
import argparse, sys
from bot.cli.odds import add_arguments, odds
parser = argparse.ArgumentParser()
add_arguments(parser)
status = odds(parser.parse_args(["--batch"]))
sys.exit("discord was imported" if "discord" in sys.modules else status)
"""


def run(*words):
    parser = argparse.ArgumentParser()
    add_arguments(parser)
    return odds(parser.parse_args(words))


def test_flags_give_the_position_and_its_rules(capsys):
    assert run("shut-the-box", "--open", "1", "12", "--roll", "6+6", "--tiles", "12") == 0
    assert "Shut 12: 16.67%" in capsys.readouterr().out
    assert run("shut-the-box", "--open", "1", "--one-die", "never") == 0
    assert "Roll two dice" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((), "Name a game"),
        (("--batch", "--tiles", "12"), "takes nothing else"),
        (("shut-the-box", "--open", "10"), "1 to 9"),
    ],
)
def test_bad_usage_exits_with_2(words, cause, capsys):
    assert run(*words) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"", "not JSON"),
        (b"{", "not JSON"),
        (b"\xff\x00", "not UTF-8"),
        (b"[" * 60_000, "nested"),
        (b"9" * 5000, "too many digits"),
        (b" " * (3 * LONGEST_LINE) + GOOD, "longer than"),
        (b"null", "must be an object"),
        (b'{"game": "\\ud800"}', "`game` must be"),
        (b'{"game": "shut-the-box", "open": [NaN]}', "whole numbers"),
    ],
    ids=range(9),
)
def test_a_bad_line_gets_one_error_and_the_run_goes_on(line, cause, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(line + b"\n" + GOOD)))
    assert run("--batch") == 0
    bad, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert cause in bad["error"]
    assert good["moves"][0]["shut"] == [8]


def test_batch_answers_at_once_without_discord_and_ends_quietly_when_its_reader_goes():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    root = Path(__file__).parents[3]
    with subprocess.Popen([sys.executable, "-c", PROGRAM], cwd=root, bufsize=0, **pipes) as process:
        process.stdin.write(GOOD + b"\n")
        assert json.loads(process.stdout.readline())["moves"][0]["shut"] == [8]
        process.stdout.close()
        process.stdin.write(GOOD + b"\n")
        assert process.stderr.read() == b""
    assert process.returncode == 0
