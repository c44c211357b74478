import json
import re
from copy import deepcopy
from pathlib import Path

import pytest

from rules.games import GAMES
from rules.games.coach import Level
from rules.record import Mismatch, Unreadable, check, dumps, fingerprint, loads
from rules.record.seal import seal
from rules.refusal import Refusal
from rules.table import actions as do
from tests.rules.make_records import RECORDS, recorded
from tests.rules.playing import Sitting, seeded_dice

KEPT = sorted(RECORDS.iterdir())
FORMAT_PAGE = Path(__file__).parents[2] / "docs/developers/record-format.md"


def kept(name="shut-the-box"):
    return json.loads((RECORDS / f"{name}.v1.json").read_bytes())


def verified(record):
    return check(loads(json.dumps(record).encode()))


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    else:
        yield path, value


def changed(record, path, value):
    inner = record = deepcopy(record)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return record


def another(value):
    if isinstance(value, str):
        return value[:-1] + ("1" if value.endswith("0") else "0")
    return not value if isinstance(value, bool) else value + 1


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.name)
def test_every_kept_record_still_verifies(path):
    record = loads(path.read_bytes())
    assert list(check(record).places) == record["result"]["places"]


def test_every_game_has_a_kept_record():
    assert {json.loads(path.read_bytes())["game"] for path in KEPT} == set(GAMES)


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.name)
def test_the_checker_in_the_docs_agrees(path):
    (source,) = re.findall(r"```python\n(.*?)```", FORMAT_PAGE.read_text("utf-8"), re.DOTALL)
    assert "rules" not in source
    script, record = {}, json.loads(path.read_bytes())
    exec(source, script)
    script["check_dice"](record)
    assert script["fingerprint"](record) == fingerprint(record)
    next(event for event in record["events"] if "dice" in event)["dice"][0] += 1
    with pytest.raises(AssertionError):
        script["check_dice"](record)


def test_a_record_names_nobody():
    sitting = Sitting(people=0, dice=seeded_dice(0)).join(987654321)
    sitting.do(do.SeatComputer(987654321, -1, Level.NOVICE)).start().play_out()
    assert recorded(sitting)["seats"] == ["person", "computer"]
    assert "987654321" not in dumps(recorded(sitting))


def test_the_secret_of_an_unfinished_game_is_never_written():
    with pytest.raises(Refusal, match="finished game"):
        recorded(Sitting(dice=seeded_dice(0)).start())


def test_no_value_can_be_changed():
    record = kept("pub-night")
    for path, value in leaves(record):
        with pytest.raises((Mismatch, Unreadable)):
            verified(changed(record, path, another(value)))


def test_no_value_of_the_wrong_kind_gets_past_the_reader():
    record = kept("pub-night")
    record["events"] = record["events"][:3]
    for path, _ in leaves(record):
        for value in (None, 1.5, [[]], "\x1b[2J"):
            with pytest.raises(Unreadable):
                loads(json.dumps(changed(record, path, value)).encode())


@pytest.mark.parametrize("resealed", [False, True])
@pytest.mark.parametrize(
    ("path", "value", "where"),
    [
        (("secret",), "00" * 32, "the secret's hash is"),
        (("events", 2, "dice"), [6, 7], r"event 3 .* has dice \[6, 7\], but the secret gives"),
        (("events", 1, "move"), "shut 13", "event 2 .* not on offer"),
        (("events", 1, "move"), "shut it", "event 2 .* not a move"),
        (("events", 0, "seat"), 9, "event 1 .* not your turn"),
        (("result", "places"), [3, 3], "the result gives places"),
        (("result", "scores", 0), "99", "the result gives scores"),
        (("result", "ante"), 11, "the result gives ante"),
        (("result", "prizes"), [20, 20], "the result gives prizes"),
        (("events",), kept()["events"][:-1], "before the game ends"),
        (("events",), kept()["events"] * 2, "This game is over"),
    ],
)
def test_a_lie_is_named_even_under_fresh_seals(path, value, where, resealed):
    record = json.loads(json.dumps(changed(kept(), path, value)))
    if resealed:
        seal(record)
    with pytest.raises(Mismatch, match=where):
        verified(record)


def test_a_legal_change_with_the_same_result_breaks_a_seal_or_else_the_fingerprint():
    sitting = Sitting(dice=seeded_dice(0)).start().press("roll 2")
    played, other, *_ = sitting.offered()
    record = recorded(sitting.press(played).forfeit(0))
    forged = changed(record, ("events", 1, "move"), other)
    with pytest.raises(Mismatch, match=r"event 2 .* changed after sealing"):
        verified(forged)
    seal(forged)
    assert verified(forged).places == verified(record).places
    assert fingerprint(forged) != fingerprint(record)


def test_a_changed_option_is_caught_even_if_play_never_met_it():
    with pytest.raises(Mismatch, match="options"):
        verified(changed(kept(), ("options", "ties"), "playoff"))


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        (("game",), "darts", "no game called darts"),
        (("options", "tiles"), 11, "cannot play its rules"),
        (("seats",), ["person"] * 9, "seat only 8"),
    ],
)
def test_sealed_rules_that_this_version_lacks(path, value, why):
    record = changed(kept(), path, value)
    seal(record)
    with pytest.raises(Unreadable, match=why):
        verified(record)
