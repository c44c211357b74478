"""Noting the bets that an action has sent back, so that whoever made them is told."""

from dataclasses import dataclass
from enum import StrEnum

from rules.table import Table, actions
from storage.database import Transaction
from storage.due import outbox
from storage.table.sitting import Sitting


class Cause(StrEnum):
    """A stored format."""

    TERMS = "terms"
    ALONE = "alone"
    JOINED = "joined"
    SEAT = "seat"


@dataclass(frozen=True)
class BetsReturned(outbox.Act):
    table: int
    channel: int
    cause: Cause
    punters: tuple[int, ...]


async def note(
    tx: Transaction, before: Sitting, action: actions.Action, after: Table, now: float
) -> None:
    """A table that is called off says so itself, and somebody who leaves expects their refund."""
    if not (before.table.bets and after.is_running):
        return
    knowing = {bet.punter for bet in after.bets}
    if isinstance(action, actions.Leave | actions.WithdrawBet):
        knowing.add(action.player)
    if punters := tuple(bet.punter for bet in before.table.bets if bet.punter not in knowing):
        act = BetsReturned(after.number, before.channel, _cause(action, after), punters)
        await outbox.add(tx, before.server, act, now)


def _cause(action: actions.Action, after: Table) -> Cause:
    if after.match:
        return Cause.ALONE
    if isinstance(action, actions.Change):
        return Cause.TERMS
    return Cause.JOINED if isinstance(action, actions.Join) else Cause.SEAT
