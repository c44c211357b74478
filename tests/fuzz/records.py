"""Files for `pubdice verify`. Anybody can seal a record again, so each is tried that way too."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace

from bot.cli.verify import verify
from rules.games import GAMES
from rules.record import Unreadable, loads
from rules.record.seal import seal
from rules.table.terms import options_of, usual_today
from tests import keepsake
from tests.keepsake import v1_1
from tests.rules.make_records import RECORDS

LONGEST = 16_000
IS_JSON = True


def seeds():
    kept = [*keepsake.read(v1_1.RECORDS).values(), *keepsake.read(v1_1.PROOFS).values()]
    records = [json.loads(path.read_bytes()) for path in sorted(RECORDS.iterdir())]
    tuned = [_tuned(record) for record in records]
    kinds = {_kind(each["file"]): each["file"] for each in kept if each["file"]}
    files = (_compact(record) for record in (*records, *tuned, *kinds.values()))
    return [file for file in files if len(file) <= LONGEST]


def _tuned(record):
    tuning = {"usual": usual_today(GAMES[record["game"]]), "podium": [50, 30, 20]}
    return record | {"tuning": tuning}


def _kind(record):
    events = {name for event in record.get("events", ()) for name in event}
    return repr((sorted(record), sorted(events), record.get("game"), record.get("options")))


def words():
    options = [each for game in GAMES.values() for each in options_of(game, night=True)]
    choices = [str(choice) for option in options for choice in option.choices]
    names = [name for game in GAMES.values() for name in usual_today(game)]
    fields = ["tuning", "usual", "podium", "daily", "secret", "timed_out", "forfeited", "dice"]
    moves = ["roll", "roll 1", "roll 2", "stop", "shut 1", "shut -7 3", "climb 7 7", "reopen 2"]
    return [*GAMES, *choices, *names, *fields, *moves, "computer", "person", "ab" * 32]


def read(data):
    if _verify(data) == 0:
        return True
    try:
        record = loads(data)
    except Unreadable:
        return False
    seal(record)
    return _verify(_compact(record)) == 0


def _compact(record):
    return json.dumps(record, separators=(",", ":")).encode()


def _verify(data):
    said = io.StringIO()
    with redirect_stdout(said), redirect_stderr(said):
        status = verify(SimpleNamespace(open=lambda _: io.BytesIO(data)))
    assert status in (0, 1, 2) and said.getvalue().encode()
    assert said.getvalue().replace("\n", "").isprintable()
    return status
