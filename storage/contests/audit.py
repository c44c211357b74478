"""Whatever is wrong with one contest: its columns, its accounts and its log."""

from collections import Counter
from collections.abc import AsyncIterator
from math import isclose
from typing import Any, Protocol

from rules.contest import AT_ONCE, State
from rules.dice import DerivedDice
from rules.tokens import Account, Transfer
from storage import ledger
from storage.contests.codec import decode_dice
from storage.contests.rows import THE_ROW, WRITTEN_OFF, Rows
from storage.database import Transaction


class Audited(Protocol):
    """A kind of contest. `bot.contests.kind` describes these."""

    @property
    def rows(self) -> Rows[Any]: ...
    async def whole(self, tx: Transaction, server: int, state: Any) -> Any: ...
    async def findings(self, tx: Transaction, server: int, state: Any) -> list[str]: ...


async def findings(tx: Transaction, kind: Audited, server: int, number: int) -> AsyncIterator[str]:
    rows = kind.rows
    sql = f"SELECT phase, state, secret FROM {rows.name} WHERE {THE_ROW}"
    phase, text, secret = await tx.row(sql, server, number) or ()
    if phase == WRITTEN_OFF:
        for each in await _accounts(
            tx, server, {Account(name, number): 0 for name in rows.accounts}
        ):
            yield each
        return
    state, dice = await kind.whole(tx, server, rows.codec.decode_state(text)), decode_dice(secret)
    for each in await as_it_stands(tx, kind, server, number, state):
        yield each
    if dice.commitment != state.commitment:
        yield "its secret does not match the seal that it showed"
        return
    for each in await _history(tx, rows, server, state, dice):
        yield each


async def as_it_stands(
    tx: Transaction, kind: Audited, server: int, number: int, state: State
) -> list[str]:
    """Whatever is at odds with its present state. It leaves the log unread."""
    return [
        *await _columns(tx, kind.rows, server, number, state),
        *await _accounts(tx, server, dict(kind.rows.reducer.held(state))),
        *await kind.findings(tx, server, state),
    ]


async def _columns(
    tx: Transaction, rows: Rows[Any], server: int, number: int, state: State
) -> list[str]:
    row = await tx.row(
        "SELECT phase, version, closed_at, due_at, owed, unseen_since, redraw_at, failed_redraws "
        f"FROM {rows.name} WHERE {THE_ROW}",
        *(server, number),
    )
    phase, version, closed_at, due_at, owed, unseen_since, redraw_at, failed_redraws = row or ()
    found, next_due = [], rows.reducer.due_at(state)
    listed = number, phase, version, closed_at is None
    if listed != (state.number, state.phase, state.version, state.is_running):
        found.append("its number, phase or version is not that of its stored state")
    if next_due is not None and due_at is None:
        found.append("it is unfinished, and has nothing due")
    elif due_at is not None and not _may_fall_due_then(rows, due_at, owed, next_due):
        found.append("it falls due at another time than its stored state says")
    if redraw_at is None and (failed_redraws or unseen_since is not None):
        found.append("it waits for a redraw, and none is due")
    return found


def _may_fall_due_then(rows: Rows[Any], due_at: float, owed: float, next_due: float | None) -> bool:
    if next_due is None:
        return rows.can_be_woken
    # 1.1 woke a cup that it owed time, whether or not that brought it forward.
    if next_due == AT_ONCE or (rows.can_be_woken and (owed > 0 or due_at < next_due)):
        return True
    return owed >= 0 and isclose(due_at, next_due + owed, rel_tol=0, abs_tol=0.01)


async def _accounts(tx: Transaction, server: int, staked: dict[Account, int]) -> list[str]:
    return [
        f"its {account.kind} holds {held:,}, and should hold {amount:,}"
        for account, amount in staked.items()
        if (held := await ledger.balance(tx, server, account)) != amount
    ]


async def _history(
    tx: Transaction, rows: Rows[Any], server: int, stored: State, dice: DerivedDice
) -> list[str]:
    log = await rows.log(tx, server, stored.number)
    state, expected, done = None, Counter[Transfer](), 0
    try:
        for outcome in rows.reducer.replay(log, dice):
            state, done = outcome.state, done + 1
            expected.update(outcome.transfers)
    except Exception:
        return [f"its log stops making sense at move {done}"]
    if state != stored:
        return ["its log does not replay to its stored state"]
    accounts = rows.reducer.held(stored)
    moved = [each for account in accounts for each in await ledger.through(tx, server, account)]
    if Counter(moved) != expected:
        return ["the tokens that went in and out of it are not those of its log"]
    return []
