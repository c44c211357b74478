"""`pubdice verify FILE`: check a game's record, with no database, network or settings."""

import sys
from pathlib import Path

from rules.dice import DerivedDice
from rules.games import GAMES
from rules.record import MOST_BYTES, Mismatch, Unreadable, check, fingerprint, loads
from rules.words import count


def verify(path: Path) -> int:
    """0 for a true record, 1 for a changed one, and 2 for a file that cannot be checked."""
    try:
        with path.open("rb") as file:
            record = loads(file.read(MOST_BYTES + 1))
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
