"""Counting a paid pool on the boards, a batch at a time, so that no crowd holds up its payout.

The credits themselves show how far it has got, so it can be cut short and repeated.
"""

from dataclasses import dataclass

from storage.database import Transaction
from storage.due import outbox
from storage.leaderboards import Board, Measure, credits
from storage.pools import tipsters

NET, TIPSTERS = Board(Measure.NET), Board(Measure.TIPSTERS)
ENTRIES_A_BATCH = 200

_FIGURES = {NET: "NULLIF(paid - NULLIF(amount, 0), 0)", TIPSTERS: "right_picks"}
"""What a row of `pool_entries` brings to each board. A null brings nothing, and a stake that
only came back is one."""


@dataclass(frozen=True)
class CountPool(outbox.Act):
    pool: int


def key_of(number: int) -> str:
    """Of its credits, and of the badges that it earned."""
    return f"pool:{number}"


async def count_some(tx: Transaction, server: int, number: int, now: float) -> bool:
    """False once there was nothing left to do."""
    if await _add_some(tx, server, number, NET, now):
        return True
    if not await tipsters.counts(tx, server, number):
        return False
    for rival in await tipsters.rivals(tx, server, number):
        if await credits.take_back(tx, server, key_of(rival), TIPSTERS, now, ENTRIES_A_BATCH):
            return True
    return await _add_some(tx, server, number, TIPSTERS, now)


async def finish(tx: Transaction, server: int, now: float) -> None:
    """Before a season ends, so that its titles count every pool that paid in it."""
    for act in await outbox.pending(tx, server, CountPool):
        while await count_some(tx, server, act.pool, now):
            pass


async def _add_some(tx: Transaction, server: int, number: int, board: Board, now: float) -> bool:
    key, figure = key_of(number), _FIGURES[board]
    rows = await tx.rows(
        f"SELECT player, {figure} FROM pool_entries WHERE server_id = ? AND pool = ? "
        f"AND player > ? AND {figure} IS NOT NULL ORDER BY player LIMIT ?",
        *(server, number, await credits.last_player(tx, server, key, board), ENTRIES_A_BATCH),
    )
    if rows:
        scores = [credits.Score(player, board, amount) for player, amount in rows]
        await credits.add(tx, server, key, scores, now)
    return bool(rows)
