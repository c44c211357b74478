"""The audit's check that the log of a table, a pool or a cup leads to what is stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from rules.tokens import Account, Transfer
from storage import ledger
from storage.database import Transaction

_State = TypeVar("_State")


async def findings(
    tx: Transaction,
    server: int,
    stored: _State,
    replayed: Iterable[tuple[_State, Sequence[Transfer]]],
    escrows: Iterable[Account],
    *,
    entry: str,
) -> list[str]:
    """`replayed` works out each entry's outcome as it is read. `entry` is what one is called."""
    state, expected, done = None, Counter[Transfer](), 0
    try:
        for outcome in replayed:
            state, transfers = outcome
            expected.update(transfers)
            done += 1
    except Exception:
        return [f"its log stops making sense at {entry} {done}"]
    if state != stored:
        return ["its log does not replay to its stored state"]
    moved = [each for escrow in escrows for each in await ledger.through(tx, server, escrow)]
    if Counter(moved) != expected:
        return ["the tokens that went in and out of it are not those of its log"]
    return []
