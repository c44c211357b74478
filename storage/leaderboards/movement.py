"""Where players ranked when last week ended.

A line keeps the merit with which it began the latest week in which it changed. So last week's
board is the lines that have not changed since, together with the old merits of those that have.
"""

from collections.abc import Collection

from storage.database import Transaction
from storage.leaderboards import lines
from storage.leaderboards.boards import Board, Measure
from storage.leaderboards.calendar import Span, Today, period_last_week, week_of
from storage.leaderboards.sql import marks

_BEYOND_ALL = 2**63 - 1
_LINES = f"FROM {lines.LISTED}"


async def ranks_last_week(
    tx: Transaction, server: int, board: Board, span: Span, today: Today, players: Collection[int]
) -> dict[int, int]:
    """Of those of `players` who were on the board then, among all who are listed now.

    The week's board is compared with last week's. Tokens and the day's boards have no past.
    """
    period, week = today.period(span), week_of(today.day)
    then = period_last_week(span, period)
    if then is None or board.measure is Measure.TOKENS or not players:
        return {}
    # Joining '' to the board keeps a planner off the index of ranks, where it would read them all.
    rows = await tx.rows(
        "SELECT player, CASE WHEN week = ? AND period = ? THEN old_merit "
        "WHEN week <> ? AND period = ? THEN merit END FROM standings "
        f"WHERE server_id = ? AND player IN ({marks(players)}) AND board || '' = ? AND span = ?",
        *(week, period, week, then, server, *players, board.key, span.value),
    )
    merits = {player: merit for player, merit in rows if merit is not None}
    ranks, ahead, ceiling = {}, 0, _BEYOND_ALL
    # Each count takes up where the last left off, so together they walk each index once.
    for merit in sorted(set(merits.values()), reverse=True):
        ahead += await tx.value(
            f"SELECT (SELECT COUNT(*) {_LINES} AND week <> ? AND merit > ? AND merit <= ?) "
            f"+ (SELECT COUNT(*) {_LINES} AND week = ? AND old_merit > ? AND old_merit <= ?)",
            *(server, board.key, span.value, then, week, merit, ceiling),
            *(server, board.key, span.value, period, week, merit, ceiling),
        )
        ranks[merit], ceiling = ahead + 1, merit
    return {player: ranks[merit] for player, merit in merits.items()}
