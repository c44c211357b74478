"""Where players ranked when last week ended.

A line keeps the merit with which it began the latest week in which it changed. So last week's
board is the lines that have not changed since, together with the old merits of those that have.
"""

from collections.abc import Collection, Mapping
from itertools import accumulate, pairwise

from storage.database import Transaction
from storage.leaderboards import lines
from storage.leaderboards.boards import Board, Measure
from storage.leaderboards.calendar import Span, Today, period_last_week, week_of
from storage.sql import BEYOND_ALL, marks

_COUNT = f"SELECT COUNT(*) FROM {lines.LISTED}"
_MOVED = f"({_COUNT} AND week = ? AND old_merit > ? AND old_merit <= ?)"
_UNMOVED = f"({_COUNT} AND week <> ? AND merit > ? AND merit <= ?)"


async def ranks_last_week(
    tx: Transaction,
    server: int,
    board: Board,
    span: Span,
    today: Today,
    players: Collection[int],
    unmoved: Mapping[int, int],
) -> dict[int, int]:
    """Of those of `players` who were on the board then, among all who are listed now.

    The week's board is compared with last week's. Tokens and the day's boards have no past.
    `unmoved` is a page's, and spares counting those lines again.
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
    if not (steps := sorted(set(merits.values()), reverse=True)):
        return {}
    counted = unmoved if then == period else {}
    uncounted = min(counted, default=BEYOND_ALL) - 1
    counts, values = [], []
    # Each count takes up where the last left off, so together they walk each index once.
    for ceiling, merit in pairwise([BEYOND_ALL, *steps]):
        counts.append(_MOVED)
        values += [server, board.key, span.value, period, week, merit, ceiling]
        if merit < uncounted:
            counts[-1] += f" + {_UNMOVED}"
            values += [server, board.key, span.value, then, week, merit, min(ceiling, uncounted)]
    (between,) = await tx.rows(f"SELECT {', '.join(counts)}", *values)
    ranks = {
        merit: 1 + ahead + sum(count for each, count in counted.items() if each > merit)
        for merit, ahead in zip(steps, accumulate(between), strict=True)
    }
    return {player: ranks[merit] for player, merit in merits.items()}
