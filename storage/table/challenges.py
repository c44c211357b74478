"""Challenges between two players. Each is a table, so nothing else is stored."""

from contextlib import suppress

from rules.table import Phase, actions
from storage.contests.codec import Unreadable
from storage.database import Transaction
from storage.table import tables
from storage.table.codec import decode_table, encode_action, may_reserve_for
from storage.table.sitting import Sitting


async def open_between(tx: Transaction, server: int, challenger: int, rival: int) -> Sitting | None:
    """The lobby in which the challenger is waiting for the rival."""
    for number in await tables.stakes_of(tx, server, challenger):
        sitting = await _challenge(tx, server, number, challenger, rival)
        if sitting and sitting.table.phase is Phase.LOBBY:
            return sitting
    return None


async def keeping_a_seat_for(tx: Transaction, server: int, player: int) -> list[int]:
    """The numbers of the lobbies where their reserved seat is still empty."""
    rows = await tx.rows(
        "SELECT number, state FROM tables "
        "WHERE server_id = ? AND closed_at IS NULL AND phase = 'lobby' "
        "AND (state LIKE ? OR state LIKE ? OR state LIKE ?)",
        *(server, *may_reserve_for(player)),
    )
    found = []
    for number, state in rows:
        with suppress(Unreadable):
            if player in decode_table(state).absent:
                found.append(number)
    return found


async def declined_since(
    tx: Transaction, server: int, challenger: int, rival: int, since: float
) -> float | None:
    """When the rival last declined this challenger, if it was after `since`."""
    rows = await tx.rows(
        "SELECT table_number, at FROM moves "
        "WHERE server_id = ? AND player = ? AND at > ? AND action = ? ORDER BY at DESC",
        *(server, rival, since, encode_action(actions.Decline(rival))),
    )
    for number, at in rows:
        if await _challenge(tx, server, number, challenger, rival):
            return float(at)
    return None


async def _challenge(
    tx: Transaction, server: int, number: int, challenger: int, rival: int
) -> Sitting | None:
    with suppress(Unreadable):
        sitting = await tables.load(tx, server, number)
        kept = sitting.table.terms.reservation if sitting else None
        if kept and kept.challenger == challenger and rival in kept.players:
            return sitting
    return None
