"""A finished game's record, put through the check that `pubdice verify` makes. Runs in a worker."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.contest import Entry
from rules.daily import Run
from rules.dice import DerivedDice
from rules.games.coach import InParts
from rules.games.match import Step
from rules.record import Mismatch, Unreadable, check, dumps, fingerprint, loads, record_of
from rules.refusal import Refusal
from rules.table import Table
from rules.table.steps import steps_in_parts


class Proof(NamedTuple):
    record: bytes = b""
    fingerprint: str = ""
    dice: int = 0
    later_secrets: tuple[bytes, ...] = ()
    """Those that took over after a restore."""
    fault: str = ""
    """For the log. If there is one, there is nothing else."""


def prove(table: Table, log: Sequence[Entry], dice: DerivedDice) -> InParts[Proof]:
    try:
        steps = yield from steps_in_parts(log, dice)
    except Refusal as fault:
        return Proof(fault=str(fault))
    return (yield from _proved(table, steps, dice, daily=False))


def prove_daily(run: Run, dice: DerivedDice) -> InParts[Proof]:
    return _proved(run.as_table(dice.commitment), run.steps, dice, daily=True)


def _proved(
    table: Table, steps: Sequence[Step], dice: DerivedDice, *, daily: bool
) -> InParts[Proof]:
    try:
        written = dumps(record_of(table, steps, dice.secret, dice.later, daily=daily)).encode()
        yield
        record = loads(written)
        check(record)
    except (Mismatch, Unreadable, Refusal) as fault:
        return Proof(fault=str(fault))
    later = (bytes.fromhex(event["secret"]) for event in record["events"] if "secret" in event)
    thrown = sum(len(step.dice) for step in steps)
    return Proof(written, fingerprint(record), thrown, tuple(later))
