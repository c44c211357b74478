"""Checks the stakes, the payout and the results that are listed beside a table."""

from collections import Counter

from rules.table import Table
from rules.table.stakes import held, payouts
from rules.tokens import Account, Reason, wallet
from storage import ledger
from storage.database import Transaction
from storage.table.tables import SEEN_IN


async def findings(tx: Transaction, server: int, table: Table) -> list[str]:
    found, where = [], "WHERE server_id = ? AND table_number = ?"
    rows = await tx.rows(f"SELECT player, amount FROM stakes {where}", server, table.number)
    staked = {(player, table.stake_of(player)) for player in table.involved if table.is_running}
    if set(map(tuple, rows)) != staked:
        found.append("its list of who has what at stake is wrong")
    if not table.is_running:
        moved = [
            each for account in held(table) for each in await ledger.through(tx, server, account)
        ]
        paid = [each for each in moved if each.reason in (Reason.PRIZE, Reason.BET_PAID)]
        if Counter(paid) != Counter(payouts(table)):
            found.append("it has not paid exactly what its result says, once")
    rows = await tx.rows(
        f"SELECT player, place, net, seen_in = {SEEN_IN} FROM results {where}",
        *(server, table.number) * 2,
    )
    if {tuple(row[:3]) for row in rows} != _results(table):
        found.append("its recorded results are not those of its game")
    if not all(row[3] for row in rows):
        found.append("its results are listed under another channel")
    return found


def _results(table: Table) -> set[tuple[int, int | None, int]]:
    """Each person's place, if they sat, and what they won or lost."""
    if table.result is None:
        return set()
    places = dict(zip((seat.player for seat in table.seats), table.result.places, strict=True))
    paid = Counter[Account]()
    for transfer in payouts(table):
        paid[transfer.target] += transfer.amount
    return {
        (player, places.get(player), paid[wallet(player)] - table.stake_of(player))
        for player in table.involved
    }
