"""Leaderboards that keep themselves up to date, at most one to a channel."""

from dataclasses import dataclass

from storage import servers
from storage.database import Row, Transaction
from storage.due import DueRows
from storage.due.live_messages import FALLS_BEHIND
from storage.leaderboards.boards import Board
from storage.leaderboards.calendar import Span
from storage.leaderboards.changes import Change

KIND = "live_boards"
DUE = DueRows(KIND, can_wait=True)
REST = 60
"""The least number of seconds between two drawings of one board."""

_SELECT = (
    "SELECT server_id, number, channel_id, message_id, version, failed_redraws, rests_until, "
    "can_attach, board, span FROM live_boards WHERE closed_at IS NULL AND server_id = ?"
)
_THE_ROW = "server_id = ? AND number = ? AND closed_at IS NULL"


@dataclass(frozen=True)
class LiveBoard:
    server: int
    number: int
    channel: int
    message: int | None
    version: int
    failed_redraws: int
    rests_until: float
    can_attach: bool
    board: Board
    span: Span


async def add(
    tx: Transaction,
    server: int,
    channel: int,
    board: Board,
    span: Span,
    now: float,
    *,
    can_attach: bool,
) -> int:
    """It is behind from the start, so that the clock posts it if nobody else does."""
    number = await servers.next_number(tx, KIND, server)
    await tx.run("DELETE FROM live_boards WHERE server_id = ? AND closed_at IS NOT NULL", server)
    await tx.run(
        "INSERT INTO live_boards (server_id, number, channel_id, can_attach, board, span, "
        "unseen_since, redraw_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        *(server, number, channel, int(can_attach), board.key, span.value, now, now + REST),
    )
    return number


async def load(tx: Transaction, server: int, number: int) -> LiveBoard | None:
    """None once it has been closed."""
    row = await tx.row(f"{_SELECT} AND number = ?", server, number)
    return None if row is None else _live_board(row)


async def in_server(tx: Transaction, server: int) -> list[LiveBoard]:
    return [_live_board(row) for row in await tx.rows(f"{_SELECT} ORDER BY number", server)]


async def close(tx: Transaction, server: int, number: int, now: float) -> None:
    await tx.run(
        "UPDATE live_boards SET closed_at = ?, unseen_since = NULL, redraw_at = NULL, "
        f"due_at = NULL WHERE {_THE_ROW}",
        *(now, server, number),
    )


async def follow(tx: Transaction, change: Change) -> None:
    await tx.run_soon(
        f"UPDATE live_boards SET version = version + 1, {FALLS_BEHIND} "
        "WHERE server_id = ? AND closed_at IS NULL",
        *(change.now, change.now, change.server),
    )


async def look_again(tx: Transaction, server: int, number: int, now: float) -> None:
    await tx.run(
        f"UPDATE live_boards SET version = version + 1, due_at = NULL, {FALLS_BEHIND} "
        f"WHERE {_THE_ROW}",
        *(now, now, server, number),
    )


async def wait_out_rest(tx: Transaction, server: int, number: int, until: float) -> None:
    await tx.run(
        f"UPDATE live_boards SET rests_until = ?, redraw_at = ? WHERE {_THE_ROW}",
        *(until, until, server, number),
    )


async def rest(tx: Transaction, server: int, number: int, now: float) -> None:
    sql = f"UPDATE live_boards SET rests_until = ? WHERE {_THE_ROW}"
    await tx.run(sql, now + REST, server, number)


async def note_due(tx: Transaction, server: int, number: int, at: float) -> None:
    await tx.run(f"UPDATE live_boards SET due_at = ? WHERE {_THE_ROW}", at, server, number)


def _live_board(row: Row) -> LiveBoard:
    server, number, channel, message, version, failures, rests_until, can_attach, board, span = row
    shows = bool(can_attach), Board.parse(board), Span(span)
    return LiveBoard(server, number, channel, message, version, failures, rests_until, *shows)
