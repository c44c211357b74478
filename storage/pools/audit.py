"""Checks the returns that are listed beside a pool's entries."""

from rules.pools import Phase, Pool
from storage.database import Transaction


async def findings(tx: Transaction, server: int, pool: Pool) -> list[str]:
    listed = await tx.rows(
        "SELECT player, paid FROM pool_entries "
        "WHERE server_id = ? AND pool = ? AND paid IS NOT NULL",
        *(server, pool.number),
    )
    paid = {p: pool.paid.get(p, 0) for p in pool.stakes} if pool.phase is Phase.SETTLED else {}
    is_right = {row[0]: row[1] for row in listed} == paid
    return [] if is_right else ["its list of what each entry returned is wrong"]
