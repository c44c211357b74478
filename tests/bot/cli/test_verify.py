import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli.verify import verify
from rules.record import MOST_BYTES, dumps, fingerprint, loads
from tests.rules.make_records import RECORDS, recorded
from tests.rules.playing import Sitting, seeded_dice

NIGHT = RECORDS / "pub-night.v1.json"
TEXT = NIGHT.read_text()
RECORD = json.loads(TEXT)


@pytest.fixture
def run(tmp_path, capsys):
    def run(content):
        path = tmp_path / "record.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return verify(path), "".join(capsys.readouterr())

    return run


def test_it_prints_what_to_compare_with_discord(run):
    code, said = run(TEXT)
    assert (code, said.split(":")[0]) == (0, "Verified")
    assert RECORD["commitment"] in said
    assert fingerprint(RECORD) in said


SAVED_AGAIN = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 without a mark": TEXT.encode("utf-16-be"),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "reindented and sorted": json.dumps(RECORD, indent="\t", sort_keys=True),
    "numbers as floats": json.dumps(json.loads(TEXT, parse_int=float)),
    "escaped slashes": TEXT.replace("/", r"\/"),
}


@pytest.mark.parametrize("how", SAVED_AGAIN)
def test_a_record_saved_again_still_verifies(run, how):
    assert run(SAVED_AGAIN[how]) == run(TEXT)


def test_a_change_exits_1_and_says_where(run):
    code, said = run(TEXT.replace("roll 2", "roll 1", 1))
    assert code == 1
    assert "event 1 (seat 0: roll 1)" in said


UNREADABLE = [
    ("", "not JSON"),
    (TEXT[:-40], "not JSON"),
    (b"\x89PNG\r\n\x1a\n", "not JSON"),
    ("9" * 5000, "not JSON"),
    ("[]", "not a pubdice record"),
    (TEXT.replace('"version": 1', '"version": 2'), "newer pubdice"),
    (TEXT.replace('"salt"', '"pepper"'), "'salt' is malformed"),
    (TEXT.replace('"version": 1', '"version": 1, "secret": "00"'), "same name twice"),
    ("[" * 9 + "]" * 9, "nested more than 8"),
    ("[" * 300_000, "nested more than 8"),
    (json.dumps([[]] * 400_000), "400,000 lists and objects"),
    (json.dumps(dict.fromkeys(range(33))), "more than 32 fields"),
    (TEXT.replace('"roll 2"', "null", 1), "'events.0.move' is malformed"),
    (TEXT.ljust(MOST_BYTES + 1), "larger than 16 MiB"),
]


@pytest.mark.parametrize(("content", "why"), UNREADABLE, ids=[why for _, why in UNREADABLE])
def test_an_unreadable_file_exits_2_and_says_why(run, content, why):
    code, said = run(content)
    assert code == 2
    assert why in said


def test_a_missing_file_and_a_folder(tmp_path, capsys):
    assert (verify(tmp_path / "missing.json"), verify(tmp_path)) == (2, 2)
    assert "missing.json: No such file" in capsys.readouterr().err


def test_a_night_of_fifty_rounds_for_fifty_fits_even_reindented_in_utf_16():
    options = {"limit": 10**15, "variant": "double-shutter"}
    record = recorded(Sitting(options=options, dice=seeded_dice(0), night=True).start().play_out())
    record["events"] *= 25
    assert len(json.dumps(record, indent=4).encode("utf-16")) < MOST_BYTES
    # The longest turn shuts 18 tiles one at a time.
    record["events"] = [max(record["events"], key=lambda event: len(str(event)))] * 36 * 50 * 50
    assert len(loads(dumps(record).encode())["events"]) == 90_000


def test_the_command_needs_no_discord_database_or_settings(tmp_path):
    script = (
        "import sys; from bot.cli import main; code = main(['verify', sys.argv[1]]);"
        "sys.exit(code or sorted({'discord', 'aiosqlite'} & set(sys.modules)) or 0)"
    )
    unusable = {"SHARD_COUNT": "many", "PYTHONPATH": str(Path(__file__).parents[3])}
    command = [sys.executable, "-c", script, NIGHT]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | unusable, capture_output=True)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (0, b"", [])
