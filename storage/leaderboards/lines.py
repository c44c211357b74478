"""Reading and writing players' lines on the boards."""

from collections.abc import Collection, Mapping, Sequence

from rules.ranking.formula import marked
from storage.database import Row, Transaction
from storage.leaderboards.boards import Board, Key, Measure, Standing, amounts, count_in, tag
from storage.leaderboards.calendar import Span
from storage.leaderboards.credit import Credit
from storage.leaderboards.result import Result
from storage.sql import marks, upsert

KEY = ("player", "board", "span")
VALUES = ("period", "total", "turns", "provisional", "merit", "week", "old_merit", "hidden")
LISTED = "standings WHERE server_id = ? AND board = ? AND span = ? AND period = ? AND hidden = 0"

_SELECT = f"SELECT player, board, span, {', '.join(Standing._fields)} FROM standings"


async def add(
    tx: Transaction, server: int, results: Sequence[Result | Credit], hidden: Collection[int] = ()
) -> None:
    boards = {board for result in results for board, _ in amounts(result)}
    if not boards:
        return
    before = await on_boards(tx, server, {result.player for result in results}, boards)
    after = dict(before)
    for result in results:
        count_in(after, result)
    changed = {key: standing for key, standing in after.items() if standing != before.get(key)}
    rows = as_rows(changed, [each for each in results if isinstance(each, Result)], hidden)
    await tx.insert_many(upsert("standings", KEY, VALUES), [(server, *row) for row in rows])


async def remove(tx: Transaction, server: int, players: Collection[int], board: Board) -> None:
    await tx.run_soon(
        f"DELETE FROM standings WHERE server_id = ? AND player IN ({marks(players)}) "
        "AND board || '' = ?",
        *(server, *players, board.key),
    )


async def on_boards(
    tx: Transaction, server: int, players: Collection[int], boards: Collection[Board]
) -> dict[Key, Standing]:
    keys = {board.key: board for board in boards}
    # Joining '' to the board keeps a planner off the index of ranks, where it would read them all.
    rows = await tx.rows(
        f"{_SELECT} WHERE server_id = ? AND player IN ({marks(players)}) "
        f"AND board || '' IN ({marks(keys)})",
        *(server, *players, *keys),
    )
    return {(row[0], keys[row[1]], Span(row[2])): _standing(row) for row in rows}


async def of_player(tx: Transaction, server: int, player: int) -> dict[Key, Standing]:
    rows = await tx.rows(f"{_SELECT} WHERE server_id = ? AND player = ?", server, player)
    return {(player, Board.parse(row[1]), Span(row[2])): _standing(row) for row in rows}


def as_rows(
    standings: Mapping[Key, Standing], results: Sequence[Result] = (), hidden: Collection[int] = ()
) -> list[Row]:
    """An average is rounded by the formula of the last of `results` that counted on it."""
    latest = {(r.player, r.game, r.scale): r.formula for r in results if r.turns and r.tallied}
    whole_from = {
        (player, Board(Measure.AVERAGE, game, tag(scale))): marked(mark).whole_from
        for (player, game, scale), mark in latest.items()
    }
    return [
        (
            *(player, board.key, span.value),
            *(line.period, str(line.total), line.turns, int(line.provisional)),
            board.merit(line, whole_from.get((player, board))),
            *(line.week, line.old_merit, int(player in hidden)),
        )
        for (player, board, span), line in standings.items()
    ]


def _standing(row: Row) -> Standing:
    period, total, turns, provisional, week, old_merit = row[3:]
    return Standing(period, int(total), turns, bool(provisional), week, old_merit)
