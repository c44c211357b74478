"""The ledger as a moderator reads it: each transfer, with the people at either end."""

from typing import NamedTuple

from rules.tokens import Account
from storage.database import Transaction


class Party(NamedTuple):
    account: Account
    user_id: int | None
    name: str | None
    """With `user_id`, None unless the account is a wallet."""


class StatementRow(NamedTuple):
    number: int
    at: float
    amount: int
    reason: str
    note: str
    source: Party
    target: Party


async def between(tx: Transaction, server: int, first: int, last: int) -> list[StatementRow]:
    """The transfers with these numbers, both included."""
    rows = await tx.rows(
        """
        SELECT t.number, at, amount, reason, note,
               source_kind, source_owner, payer.user_id, payer.name,
               target_kind, target_owner, payee.user_id, payee.name
        FROM transfers AS t
        LEFT JOIN players AS payer ON source_kind = 'wallet'
            AND payer.server_id = t.server_id AND payer.number = source_owner
        LEFT JOIN players AS payee ON target_kind = 'wallet'
            AND payee.server_id = t.server_id AND payee.number = target_owner
        WHERE t.server_id = ? AND t.number BETWEEN ? AND ? ORDER BY t.number
        """,
        *(server, first, last),
    )
    lines = []
    for number, at, amount, reason, note, *ends in rows:
        source, target = (
            Party(Account(kind, owner), user_id, name)
            for kind, owner, user_id, name in (ends[:4], ends[4:])
        )
        lines.append(StatementRow(number, at, amount, reason, note, source, target))
    return lines
