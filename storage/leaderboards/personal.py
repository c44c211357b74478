"""Handing a player their own figures, and taking a player off the boards."""

from collections.abc import AsyncIterator, Callable
from datetime import UTC, date, datetime
from typing import Any

from storage import bulk
from storage.database import Row, Transaction
from storage.leaderboards import careers, computers, lines, scales
from storage.leaderboards.boards import Standing
from storage.leaderboards.calendar import Span
from storage.leaderboards.credit import SELECT_CREDITS, Credit
from storage.leaderboards.result import SELECT_RESULTS, Result

_TITLE = ("season", "measure", "game", "scale", "figure")
_SELECT_WINS = "SELECT rival, week, wins, ahead_in FROM league_wins WHERE server_id = ?"


async def forget(tx: Transaction, server: int, player: int) -> None:
    """Their results and ratings stay, under a number, as other people's ratings rest on them."""
    for table in ("standings", "careers", "computer_records"):
        await tx.run(f"DELETE FROM {table} WHERE server_id = ? AND player = ?", server, player)


async def export(tx: Transaction, server: int, player: int) -> dict[str, Any]:
    """Ready for JSON, with the long lists in pages.

    Scores are text, because many JSON tools round long numbers.
    """

    async def pages(select: str, key: str, entry: Callable[[Row], Any]) -> AsyncIterator[list[Any]]:
        async for rows in bulk.pages(tx, f"{select} AND player = ?", key, server, player):
            yield [entry(row) for row in rows]

    theirs = "WHERE server_id = ? AND player = ? ORDER BY 1, 2"
    titles = await tx.rows(f"SELECT {', '.join(_TITLE)} FROM titles {theirs}", server, player)
    ratings = await tx.rows(f"SELECT game, mu, sigma, games FROM ratings {theirs}", server, player)
    records = await computers.load(tx, server, player)
    words = await scales.played(tx, server)
    standings = sorted((await lines.of_player(tx, server, player)).items())
    return {
        "career": (await careers.load(tx, server, [player]))[player]._asdict(),
        "results": pages(SELECT_RESULTS, "serial", lambda row: _result(Result(*row))),
        "credits": pages(SELECT_CREDITS, "number", lambda row: _dated(Credit(*row))),
        "league_wins": pages(_SELECT_WINS, "rival", _wins),
        "computer_records": {level.value: record._asdict() for level, record in records.items()},
        "ratings": {
            game: {"rating": mu, "doubt": sigma, "games": games}
            for game, mu, sigma, games in ratings
        },
        "standings": [
            {"board": board.measure.value, "game": board.game, "scale": words.get(board, "")}
            | _standing(span, standing)
            for (_, board, span), standing in standings
        ],
        "titles": [dict(zip(_TITLE, row, strict=True)) for row in titles],
    }


def _wins(row: Row) -> dict[str, Any]:
    rival, week, count, ahead_in = row
    return {"rival": rival, "week": _date(week), "wins": count, "ahead_in": _date(ahead_in)}


def _result(result: Result) -> dict[str, Any]:
    return _dated(result) | {"score": str(result.score)}


def _dated(row: Result | Credit) -> dict[str, Any]:
    at = datetime.fromtimestamp(row.at, UTC).isoformat(timespec="seconds")
    return row._asdict() | {"at": at, "day": _date(row.day)}


def _date(day: int) -> str | None:
    return date.fromordinal(day).isoformat() if day else None


def _standing(span: Span, standing: Standing) -> dict[str, Any]:
    dated = span not in (Span.SEASON, Span.EVER)
    return standing._asdict() | {
        "span": span.value,
        "period": _date(standing.period) if dated else standing.period,
        "total": str(standing.total),
        "week": _date(standing.week),
    }
