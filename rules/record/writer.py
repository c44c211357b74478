"""Writing a record. It holds seats, and never a player's id or name."""

import json
from collections.abc import Sequence

from rules.dice import DerivedDice, first_salt, later_seal
from rules.games.match import Match, Moved, Step
from rules.record.seal import FORMAT, VERSION, Record, seal
from rules.refusal import Refusal
from rules.table import Table, Terms
from rules.table.tuning import changes
from rules.text.messages import msg


def record_of(
    table: Table,
    steps: Sequence[Step],
    secret: bytes,
    later: Sequence[bytes] = (),
    *,
    daily: bool = False,
) -> Record:
    """`steps` are all of the game's. It gives the secret away, so the table must have settled."""
    if table.result is None:
        raise Refusal(msg("Only a finished game has a record."), code="record-too-soon")
    match = table.game_on
    record = {
        "format": FORMAT,
        "version": VERSION,
        "game": table.terms.game_name,
        "options": dict(table.terms.chosen),
        **_tuning(table.terms),
        **({"daily": True} if daily else {}),
        "setting": {"night": table.setting.night, "one_winner": table.setting.one_winner},
        "seats": ["computer" if seat.level else "person" for seat in table.seats],
        "commitment": table.commitment,
        "salt": first_salt(match.salt),
        "secret": secret.hex(),
        "seal": "",
        "events": _events(steps, later),
        "result": result_of(match, table.ante, table.result.prizes),
    }
    seal(record)
    return record


def result_of(match: Match, ante: int, prizes: Sequence[int]) -> Record:
    return {
        "places": list(match.places),
        # As text, because many JSON tools round the long numbers of `scoring: digits`.
        "scores": [str(match.position.tally(seat).score) for seat in range(len(prizes))],
        "ante": ante,
        "prizes": list(prizes),
    }


def dumps(record: Record) -> str:
    """JSON with a line for each field and each event."""
    fields = {name: json.dumps(value) for name, value in record.items()}
    events = ",\n".join(f"  {json.dumps(event)}" for event in record["events"])
    fields["events"] = f"[\n{events}\n ]"
    return "{\n" + ",\n".join(f' "{name}": {text}' for name, text in fields.items()) + "\n}\n"


def _tuning(terms: Terms) -> Record:
    """Left out where it would be empty, so that a game from 1.0 keeps its fingerprint."""
    changed = changes(terms.tuning)
    tuning: Record = {"usual": dict(terms.tuning.usual)} if "usual" in changed else {}
    if "podium" in changed:
        tuning["podium"] = list(terms.tuning.podium)
    return {"tuning": tuning} if tuning else {}


def _events(steps: Sequence[Step], later: Sequence[bytes]) -> list[Record]:
    """The first event under each later secret carries it."""
    unshown = {DerivedDice(secret).commitment: secret.hex() for secret in later}
    events = [_event(step) for step in steps]
    for event, step in zip(events, steps, strict=True):
        if secret := unshown.pop(later_seal(step.before.salt), None):
            event["secret"] = secret
    return events


def _event(step: Step) -> Record:
    event = step.event
    if isinstance(event, Moved):
        dice = {"dice": list(step.dice)} if step.dice else {}
        return {"seat": event.seat, "move": str(event.move), **dice}
    return {"timed_out": sorted(event.timed_out), "forfeited": sorted(event.forfeited)}
