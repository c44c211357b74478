"""The only way in which tokens move."""

from rules.refusal import Refusal
from rules.tokens import Account, Transfer
from storage import servers
from storage.database import Transaction

_ACCOUNT = "server_id = ? AND kind = ? AND owner = ?"


class TooFew(Refusal):
    def __init__(self, has: int, needs: int) -> None:
        super().__init__(f"Too few tokens: that takes {needs:,}, and you have {has:,}.")
        self.has = has


async def balance(tx: Transaction, server: int, account: Account) -> int:
    found = await tx.value(f"SELECT balance FROM accounts WHERE {_ACCOUNT}", server, *account)
    return int(found or 0)


async def post(
    tx: Transaction, server: int, transfer: Transfer, *, key: str, now: float, note: str = ""
) -> None:
    """The database refuses a second transfer with the same key, and any overdraft."""
    source, target, amount, reason = transfer
    if source.kind == "wallet" and (has := await balance(tx, server, source)) < amount:
        raise TooFew(has, amount)
    number = await servers.next_number(tx, "transfers", server)
    await tx.run(
        "INSERT INTO transfers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(server, number, key, *source, *target, amount, reason.value, note, now),
    )
    await _add(tx, server, source, -amount)
    await _add(tx, server, target, amount)


async def paid_into(tx: Transaction, server: int, escrow: Account) -> dict[Account, int]:
    """What each account has in a pot or a pool that has not paid out, by the ledger alone."""
    rows = await tx.rows(
        """
        SELECT kind, owner, CAST(SUM(amount) AS BIGINT) FROM (
            SELECT source_kind AS kind, source_owner AS owner, amount FROM transfers
            WHERE server_id = ? AND target_kind = ? AND target_owner = ?
            UNION ALL
            SELECT target_kind, target_owner, -amount FROM transfers
            WHERE server_id = ? AND source_kind = ? AND source_owner = ?
        ) AS flows GROUP BY kind, owner ORDER BY kind, owner
        """,
        *(server, *escrow) * 2,
    )
    return {Account(kind, owner): amount for kind, owner, amount in rows if amount}


async def _add(tx: Transaction, server: int, account: Account, amount: int) -> None:
    changed = await tx.run(
        f"UPDATE accounts SET balance = balance + ? WHERE {_ACCOUNT}", amount, server, *account
    )
    if not changed:
        await tx.run("INSERT INTO accounts VALUES (?, ?, ?, ?)", server, *account, amount)
