"""The examples in each release's user docs still do what they showed. Mend the code, not a copy."""

import doctest
import io
import json
import re
import shlex
import sys

import pytest

from bot.cli import main
from rules.games import GAMES
from rules.local import LocalGame
from rules.odds import answer
from rules.record import dumps
from tests.blank_databases import run_apart
from tests.keepsake import read, v1_0, v1_1
from tests.keepsake.looking import differences
from tests.keepsake.opening import open_keepsake
from tests.pub import open_pub
from tests.released import COMMITS, examples
from tests.wire import Perm

KEEPSAKES = {"1.0": v1_0, "1.1": v1_1}
THEIR_POSTGRES = "postgresql://pubdice@localhost/pubdice"
SOME_PLAYER = "400000000000000111"


def each(kind):
    """An example that two releases share is run once."""
    found = {
        example.text: f"{version} {example.page}"
        for version in reversed(COMMITS)
        for example in examples.shown_by(version, kind)
    }
    return pytest.mark.parametrize("text", found, ids=found.values())


def complaints(text):
    example, said = doctest.DocTestParser().get_doctest(text, {}, "example", None, 0), []
    assert doctest.DocTestRunner(verbose=False).run(example, out=said.append).attempted
    return "".join(said)


@each("doctest")
def test_a_program_gives_what_was_shown(text):
    assert not complaints(text)


def test_a_lost_name_or_another_answer_is_noticed(monkeypatch):
    (example,) = examples.shown_by("1.0", "doctest")
    assert "Got:" in complaints(example.text.replace("'pot', 10", "'pot', 11"))
    monkeypatch.delattr("rules.table.open_table")
    assert "ImportError" in complaints(example.text)


def test_the_names_that_1_1_gave_in_its_sentences_work(tmp_path):
    assert {"shut-the-box", "cant-stop", "high-rollers", "canoga"} <= set(GAMES)
    game = LocalGame("shut-the-box", people=1, seed=1)
    while not game.over:
        game.play(game.moves[0])
    assert game.review(0)
    (file := tmp_path / "game.json").write_text(dumps(game.record()), "utf-8")
    assert main(["verify", str(file)]) == 0

    (batch,) = examples.shown_by("1.1", "batch")
    answers = [answer(json.loads(line)) for line in batch.text.splitlines()]
    assert differences(read(examples.path_of("1.1", "odds.json")), answers) == []


@each("checker")
def test_the_checker_of_records_agrees_with_a_game_of_today(text, tmp_path, capsys):
    exec(text, checker := {})
    game = LocalGame("shut-the-box", people=2, seed=1)
    while not game.over:
        game.play(game.moves[0])
    (file := tmp_path / "game.json").write_text(dumps(game.record()), "utf-8")
    checker["check_dice"](read(file))
    assert main(["verify", str(file)]) == 0
    assert checker["fingerprint"](read(file)) in capsys.readouterr().out


@each("console")
def test_a_command_prints_what_was_shown(text, capsys):
    command, shown = text.split("\n", 1)
    assert main(shlex.split(command)[2:]) == 0
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize("version", COMMITS)
def test_a_batch_of_odds_gets_the_same_answers(version):
    kept = read(examples.path_of(version, "odds.json"))
    assert differences(kept, examples.answers_to_the_batch(version)) == []


def commands_of(version):
    lines = (line for e in examples.shown_by(version, "commands") for line in e.text.splitlines())
    return [shlex.split(line.partition(" > ")[0], comments=True)[1:] for line in lines]


async def upgrade(dump, path):
    async with open_keepsake(path, dump):
        pass


@pytest.fixture(params=COMMITS)
def version(request, tmp_path, monkeypatch):
    """A working directory with the release's database, upgraded, and a record that it gave."""
    release = KEEPSAKES[request.param]
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    run_apart(upgrade(release.DUMP, str(tmp_path / "pubdice.db")))
    record = next(iter(read(release.RECORDS).values()))["file"]
    (tmp_path / "record.json").write_text(json.dumps(record), "utf-8")
    return request.param


def test_the_terminal_commands_succeed(version, tmp_path, monkeypatch, capsys):
    (tmp_path / "elsewhere").mkdir()
    ours = {
        "/backups": "elsewhere",
        SOME_PLAYER: str(read(KEEPSAKES[version].SCENE)["users"]["Max"]),
    }
    for command in commands_of(version):
        if THEIR_POSTGRES not in command:
            # Where the second choice is not on offer it is refused, and the first is taken.
            monkeypatch.setattr(sys, "stdin", io.StringIO("2\n1\n" * 3_000))
            status = main([ours.get(word, word) for word in command])
            assert status == 0, (command, capsys.readouterr())
    assert (tmp_path / "friday.db").exists()


def test_the_copy_to_postgres_succeeds(version, postgres_url):
    (command,) = (command for command in commands_of(version) if THEIR_POSTGRES in command)
    assert main([postgres_url if word == THEIR_POSTGRES else word for word in command]) == 0


@each("slash")
async def test_a_slash_command_takes_effect(text, sqlite_url, monkeypatch):
    command, *parts = re.split(r" ([a-z-]+):", text.strip()[1:])
    async with open_pub(sqlite_url, monkeypatch) as pub:
        values = {"True": True, "@regulars": pub.world.role("regulars")}
        options = {
            name: int(typed) if typed.isdigit() else values.get(typed, typed)
            for name, typed in zip(parts[::2], parts[1::2], strict=True)
        }
        said = await pub.slash(pub.world.user("Mod", Perm.MANAGE_GUILD), command, **options)
        async with pub.database.read() as tx:
            done = "SELECT (SELECT COUNT(*) FROM actions) + (SELECT COUNT(*) FROM pools)"
            assert await tx.value(done) == 1, said.text
