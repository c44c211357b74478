"""Checks the returns that are listed beside a pool's entries, and what the boards made of them."""

from rules.pools import Pool
from storage.database import Transaction
from storage.due import outbox
from storage.leaderboards import credits
from storage.pools import counting, returns, tipsters


async def findings(tx: Transaction, server: int, pool: Pool) -> list[str]:
    returned = returns.of(pool)
    if await returns.listed(tx, server, pool.number) != returned:
        return ["its list of what each entry returned is wrong"]
    if not returned:
        return []
    if await tipsters.overlooked(tx, server, pool.number) == pool.number:
        return ["it is the biggest card of its week, and does not count for Tipsters"]
    counts = await tipsters.counts(tx, server, pool.number)
    due = {
        counting.NET: _unless_level(
            {p: returned[p].paid - s.amount for p, s in pool.stakes.items()}
        ),
        counting.TIPSTERS: {p: each.right_picks for p, each in returned.items() if counts},
    }
    key = counting.key_of(pool.number)
    given = {board: await credits.given(tx, server, key, board) for board in due}
    given[counting.NET] = _unless_level(given[counting.NET])
    if given == due or await _is_being_counted(tx, server, pool.number):
        return []
    return ["what it brought to the leaderboards is not what its entries returned"]


def _unless_level(net: dict[int, int]) -> dict[int, int]:
    """A stake that only came back is not counted, though 1.1 gave it a credit of nothing."""
    return {player: amount for player, amount in net.items() if amount}


async def _is_being_counted(tx: Transaction, server: int, number: int) -> bool:
    waiting = {act.pool for act in await outbox.pending(tx, server, counting.CountPool)}
    return not waiting.isdisjoint([number, *await tipsters.rivals(tx, server, number)])
