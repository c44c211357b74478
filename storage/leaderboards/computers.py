"""Each player's record at tables where a computer sat, by its level."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rules.games.coach import Level
from storage.database import Row, Transaction
from storage.leaderboards.result import Result

KEY = ("player", "level")
VALUES = ("games", "wins")


class Record(NamedTuple):
    games: int
    """Without the hinted ones."""
    wins: int
    """First places, shared or not."""


async def add(tx: Transaction, server: int, results: Iterable[Result]) -> None:
    if rows := as_rows(results):
        await tx.run_many(
            "INSERT INTO computer_records (server_id, player, level, games, wins) "
            "VALUES (?, ?, ?, ?, ?) ON CONFLICT (server_id, player, level) DO UPDATE SET "
            "games = computer_records.games + excluded.games, "
            "wins = computer_records.wins + excluded.wins",
            [(server, *row) for row in rows],
        )


async def load(tx: Transaction, server: int, player: int) -> dict[Level, Record]:
    """The levels that they have met, the weakest first."""
    rows = await tx.rows(
        "SELECT level, games, wins FROM computer_records WHERE server_id = ? AND player = ?",
        *(server, player),
    )
    found = {level: Record(games, wins) for level, games, wins in rows}
    return {level: found[level] for level in Level if level in found}


def as_rows(results: Iterable[Result]) -> list[Row]:
    games, wins = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
    for result in results:
        for level in result.computers.split() if result.place and not result.hinted else ():
            games[result.player, level] += 1
            wins[result.player, level] += result.place == 1
    return [(*key, games[key], wins[key]) for key in games]
