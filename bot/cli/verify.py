"""`pubdice verify FILE`: check a game's record or a draw, with no database, network or settings."""

import json
import sys
from pathlib import Path
from typing import Any

from rules.dice import DerivedDice
from rules.games import GAMES
from rules.pools import draw
from rules.record import MOST_BYTES, Mismatch, Unreadable, check, fingerprint, loads
from rules.refusal import Refusal
from rules.text.words import count

_LARGEST_DRAW = 10_000


def verify(path: Path) -> int:
    """0 for a true record, 1 for a changed one, and 2 for a file that cannot be checked."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if drawn := _as_draw(data):
            return _verify_draw(path, drawn)
        record = loads(data)
        match = check(record)
    except OSError as error:
        print(f"Cannot read {path}: {error.strerror}.", file=sys.stderr)
        return 2
    except Unreadable as error:
        print(f"Cannot check {path}: {error}.", file=sys.stderr)
        return 2
    except Mismatch as error:
        print(f"Not verified: {error}.")
        return 1

    title, result = GAMES[record["game"]].title, record["result"]
    events = count(len(record["events"]), "event")
    print(f"Verified: {title}, {events}, {sum(match.thrown):,} dice.")
    for seat, who in enumerate(record["seats"]):
        place, score, prize = (result[name][seat] for name in ("places", "scores", "prizes"))
        print(f"  Seat {seat} ({who}): place {place}, score {score}, prize {prize:,}")
    print(f"The lobby must have shown this hash: {record['commitment']}")
    for number, event in enumerate(record["events"], 1):
        if "secret" in event:
            seal = DerivedDice(bytes.fromhex(event["secret"])).commitment
            print(f"From event {number}, after a restore, the table must have shown: {seal}")
    print(f"/verify must show this fingerprint: {fingerprint(record)}")
    return 0


def _as_draw(data: bytes) -> dict[str, Any] | None:
    try:
        found = json.loads(data) if len(data) <= _LARGEST_DRAW else None
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) and found.get("format") == draw.FORMAT else None


def _verify_draw(path: Path, record: dict[str, Any]) -> int:
    try:
        draw.verify(record)
    except draw.Unreadable as error:
        print(f"Cannot check {path}. {error}", file=sys.stderr)
        return 2
    except Refusal as error:
        print(f"Not verified. {error}")
        return 1
    outcomes, entrants = len(record["holders"]), record["entrants"]
    print(f"Verified: a sweepstake's draw of {outcomes} outcomes among {entrants} entrants.")
    for outcome, holder in enumerate(record["holders"], 1):
        print(f"  Outcome {outcome}: entrant {holder}")
    print(f"The pool must have shown this hash: {record['commitment']}")
    return 0
