"""Emptying the account of something damaged, by the ledger alone."""

from rules.tokens import HOUSE, Account, Reason, Transfer
from storage import ledger, players
from storage.database import Transaction


async def refund(tx: Transaction, server: int, escrow: Account, now: float) -> None:
    """Give each payer back what they still have in it."""
    for payer, amount in (await _still_in(tx, server, escrow)).items():
        if amount > 0:
            back = Transfer(escrow, payer, amount, Reason.REFUND)
            key = f"write-off:{escrow.kind}:{escrow.owner}:{payer.owner}"
            await ledger.post(tx, server, back, key=key, now=now)


async def _still_in(tx: Transaction, server: int, escrow: Account) -> dict[Account, int]:
    """An erased player's stake can have gone straight to the house, and the ledger omits whose.

    It does not matter whose, since a refund to any erased player ends with the house too.
    """
    owed = await ledger.paid_into(tx, server, escrow)
    if (gone := -owed.get(HOUSE, 0)) > 0:
        wallets = [payer for payer in owed if payer.kind == "wallet"]
        people = await players.numbered(tx, server, [payer.owner for payer in wallets])
        for payer in wallets:
            if people[payer.owner].user_id is None:
                theirs = min(gone, owed[payer])
                owed[payer] -= theirs
                gone -= theirs
    return owed
