"""Counting everything again from the results, a batch at a time."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from itertools import groupby
from typing import NamedTuple

from rules.ratings import Rating
from storage.database import Row, Transaction
from storage.standings import careers, lines, ratings, scales
from storage.standings.boards import Key, Standing, count_in
from storage.standings.careers import Career
from storage.standings.result import SELECT_RESULTS, Result
from storage.standings.sql import upsert

GAMES_A_BATCH = 2_000
PLAYERS_A_BATCH = 200
MOST_REPORTED = 50

_COLUMNS = {
    "standings": (lines.KEY, lines.VALUES),
    "careers": (careers.KEY, careers.VALUES),
    "ratings": (ratings.KEY, ratings.VALUES),
    "scales": (scales.KEY, scales.VALUES),
    "results": (("serial", "player"), ("rating", "provisional")),
}


class _Difference(NamedTuple):
    table: str
    key: Row
    stored: Row | None
    counted: Row | None

    def __str__(self) -> str:
        key, values = _COLUMNS[self.table]
        return (
            f"{self.table} ({_named(key, self.key)}): stored {_named(values, self.stored)}, "
            f"but the results give {_named(values, self.counted)}"
        )


async def differences(tx: Transaction, server: int) -> list[str]:
    """A line for each stored figure that the results do not bear out. It writes nothing."""
    found: list[str] = []
    total = 0
    async for batch in _compare(tx, server):
        total += len(batch)
        found += map(str, batch[: MOST_REPORTED - len(found)])
    more = total - len(found)
    return [*found, f"and {more:,} more differences in the standings"] if more else found


async def rebuild(tx: Transaction, server: int) -> None:
    """Put right whatever `differences` would report."""
    async for batch in _compare(tx, server):
        if not batch:
            continue
        table = batch[0].table
        key, values = _COLUMNS[table]
        where = " AND ".join(f"{name} = ?" for name in ("server_id", *key))
        if table == "results":
            await tx.run_many(
                f"UPDATE results SET rating = ?, provisional = ? WHERE {where}",
                [(*each.counted, server, *each.key) for each in batch if each.counted],
            )
            continue
        await tx.run_many(
            f"DELETE FROM {table} WHERE {where}",
            [(server, *each.key) for each in batch if not each.counted],
        )
        await tx.run_many(
            upsert(table, key, values),
            [(server, *each.key, *each.counted) for each in batch if each.counted],
        )


async def _compare(tx: Transaction, server: int) -> AsyncIterator[list[_Difference]]:
    """Each batch is of one SQL table. Ratings go first, as the boards take them from results."""
    async for batch in _compare_ratings(tx, server):
        yield batch
    async for batch in _compare_players(tx, server):
        yield batch
    played = await tx.rows(
        "SELECT game, scale, CAST(SUM(turns) AS BIGINT) FROM results "
        "WHERE server_id = ? AND hinted = 0 AND turns > 0 GROUP BY game, scale",
        server,
    )
    yield await _against_stored(tx, server, "scales", played)


async def _compare_ratings(tx: Transaction, server: int) -> AsyncIterator[list[_Difference]]:
    by_game: defaultdict[str, dict[int, Rating]] = defaultdict(dict)
    last = await tx.value("SELECT MAX(serial) FROM results WHERE server_id = ?", server) or 0
    for first in range(1, last + 1, GAMES_A_BATCH):
        rows = await tx.rows(
            f"{SELECT_RESULTS} AND serial >= ? AND serial < ? ORDER BY serial",
            *(server, first, first + GAMES_A_BATCH),
        )
        batch = []
        for _, group in groupby((Result(*row) for row in rows), lambda result: result.serial):
            results = list(group)
            known = by_game[results[0].game]
            known |= (after := ratings.rated(results, known))
            for old in results:
                if (new := ratings.stamped(old, after.get(old.player))) != old:
                    stamps = (old.rating, old.provisional), (new.rating, new.provisional)
                    batch.append(_Difference("results", (old.serial, old.player), *stamps))
        yield batch
    for players in await _batches_of_players(tx, server):
        counted = [
            ratings.as_row(player, game, known[player])
            for game, known in by_game.items()
            for player in players
            if player in known
        ]
        yield await _against_stored(tx, server, "ratings", counted, players)


async def _compare_players(tx: Transaction, server: int) -> AsyncIterator[list[_Difference]]:
    sql = "SELECT number FROM players WHERE server_id = ? AND user_id IS NULL"
    erased = {number for (number,) in await tx.rows(sql, server)}
    for players in await _batches_of_players(tx, server):
        rows = await tx.rows(
            f"{SELECT_RESULTS} AND player >= ? AND player < ? ORDER BY player, serial",
            *(server, players.start, players.stop),
        )
        standings: dict[Key, Standing] = {}
        lives: dict[int, Career] = {}
        results = [Result(*row) for row in rows]
        for result in results:
            if result.player not in erased:
                count_in(standings, result)
                lives[result.player] = lives.get(result.player, Career()).after(result)
        counted = lines.as_rows(standings, results)
        yield await _against_stored(tx, server, "standings", counted, players)
        counted = [(player, *career) for player, career in lives.items()]
        yield await _against_stored(tx, server, "careers", counted, players)


async def _batches_of_players(tx: Transaction, server: int) -> list[range]:
    last = await tx.value("SELECT MAX(number) FROM players WHERE server_id = ?", server) or 0
    return [range(n, n + PLAYERS_A_BATCH) for n in range(1, last + 1, PLAYERS_A_BATCH)]


async def _against_stored(
    tx: Transaction, server: int, table: str, counted: Iterable[Row], players: range | None = None
) -> list[_Difference]:
    key, values = _COLUMNS[table]
    sql = f"SELECT {', '.join((*key, *values))} FROM {table} WHERE server_id = ?"
    if players:
        sql += " AND player >= ? AND player < ?"
    stored = await tx.rows(sql, server, *((players.start, players.stop) if players else ()))
    has, wants = (
        {tuple(row[: len(key)]): tuple(row[len(key) :]) for row in rows}
        for rows in (stored, counted)
    )
    return [
        _Difference(table, name, has.get(name), wants.get(name))
        for name in has | wants
        if has.get(name) != wants.get(name)
    ]


def _named(names: Iterable[str], values: Row | None) -> str:
    if values is None:
        return "nothing"
    return ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))
