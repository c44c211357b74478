"""Counting everything again from the results and the credits, a batch at a time."""

from collections import defaultdict, deque
from collections.abc import AsyncIterator, Iterable
from itertools import groupby
from typing import NamedTuple

from rules.ranking.ratings import Rating
from storage.database import Row, Transaction
from storage.leaderboards import careers, computers, league, lines, listing, ratings, scales
from storage.leaderboards.boards import Key, Standing, count_in
from storage.leaderboards.careers import Career
from storage.leaderboards.credit import SELECT_CREDITS, Credit
from storage.leaderboards.result import SELECT_RESULTS, Result
from storage.sql import upsert

GAMES_A_BATCH = 2_000
PLAYERS_A_BATCH = 200
MOST_REPORTED = 50

_COLUMNS = {
    "standings": (lines.KEY, lines.VALUES),
    "careers": (careers.KEY, careers.VALUES),
    "ratings": (ratings.KEY, ratings.VALUES),
    "scales": (scales.KEY, scales.VALUES),
    "results": (("serial", "player"), ("rating", "provisional", "league")),
    "league_wins": (league.KEY, league.VALUES),
    "computer_records": (computers.KEY, computers.VALUES),
    "accounts": (("kind", "owner"), ("played_at",)),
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
        if table in ("results", "accounts"):
            await tx.run_many(
                f"UPDATE {table} SET {', '.join(f'{name} = ?' for name in values)} WHERE {where}",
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
    """Each batch is of one SQL table. Results go first, as the boards are counted from them."""
    async for batch in _compare_games(tx, server):
        yield batch
    async for batch in _compare_players(tx, server):
        yield batch
    played = await tx.rows(
        "SELECT game, scale, CAST(SUM(turns) AS BIGINT) FROM results "
        "WHERE server_id = ? AND (hinted = 0 OR before_hint = 1) AND turns > 0 "
        "GROUP BY game, scale",
        server,
    )
    yield await _against_stored(tx, server, "scales", played)


async def _compare_games(tx: Transaction, server: int) -> AsyncIterator[list[_Difference]]:
    by_game: defaultdict[str, dict[int, Rating]] = defaultdict(dict)
    wins: league.Wins = {}
    rows = await tx.rows(f"{SELECT_CREDITS} AND rival IS NOT NULL ORDER BY number", server)
    matches = deque(Credit(*row) for row in rows)

    def count_matches_before(serial: int) -> None:
        while matches and matches[0].serial < serial:
            match = matches.popleft()
            league.count_win(wins, match.player, [match.rival or 0], match.day)

    last = await tx.value("SELECT MAX(serial) FROM results WHERE server_id = ?", server) or 0
    for first in range(1, last + 1, GAMES_A_BATCH):
        rows = await tx.rows(
            f"{SELECT_RESULTS} AND serial >= ? AND serial < ? ORDER BY serial",
            *(server, first, first + GAMES_A_BATCH),
        )
        batch = []
        for serial, group in groupby((Result(*row) for row in rows), lambda result: result.serial):
            results = list(group)
            known = by_game[results[0].game]
            known |= (after := ratings.rated(results, known))
            count_matches_before(serial)
            for old, scored in zip(results, league.scored(results, wins), strict=True):
                if (new := ratings.stamped(scored, after.get(old.player))) != old:
                    stamps = [(each.rating, each.provisional, each.league) for each in (old, new)]
                    batch.append(_Difference("results", (old.serial, old.player), *stamps))
        yield batch
    count_matches_before(last + 1)
    wins_of: defaultdict[int, list[Row]] = defaultdict(list)
    for key, values in wins.items():
        wins_of[key[0]].append((*key, *values))
    for players in await _batches_of_players(tx, server):
        counted = [
            ratings.as_row(player, game, known[player])
            for game, known in by_game.items()
            for player in players
            if player in known
        ]
        yield await _against_stored(tx, server, "ratings", counted, players)
        counted = [row for player in players for row in wins_of.get(player, ())]
        yield await _against_stored(tx, server, "league_wins", counted, players)


async def _compare_players(tx: Transaction, server: int) -> AsyncIterator[list[_Difference]]:
    sql = "SELECT number FROM players WHERE server_id = ? AND user_id IS NULL"
    erased = {number for (number,) in await tx.rows(sql, server)}
    for players in await _batches_of_players(tx, server):
        theirs, bounds = "AND player >= ? AND player < ?", (server, players.start, players.stop)
        rows = await tx.rows(f"{SELECT_RESULTS} {theirs} ORDER BY player, serial", *bounds)
        results = [result for row in rows if (result := Result(*row)).player not in erased]
        rows = await tx.rows(f"{SELECT_CREDITS} {theirs} ORDER BY player, number", *bounds)
        credits = [credit for row in rows if (credit := Credit(*row)).player not in erased]
        shown = await listing.shown_among(tx, server, players)

        standings: dict[Key, Standing] = {}
        # The sort is stable, so a credit follows the game that had last settled.
        events: list[Result | Credit] = [*results, *credits]
        for event in sorted(events, key=lambda event: event.serial):
            count_in(standings, event)
        counted = lines.as_rows(standings, results, set(players) - shown)
        yield await _against_stored(tx, server, "standings", counted, players)

        lives: dict[int, Career] = {}
        for result in results:
            lives[result.player] = lives.get(result.player, Career()).after(result)
        counted = [(player, *career) for player, career in lives.items()]
        yield await _against_stored(tx, server, "careers", counted, players)
        counted = computers.as_rows(results)
        yield await _against_stored(tx, server, "computer_records", counted, players)

        played = [(result.at, result.player) for result in results if result.place]
        played += [(each.at, each.player) for each in credits if each.board == listing.TOKENS.key]
        latest = {player: at for at, player in sorted(played) if player in shown}
        yield await _against_wallets(tx, server, latest, players)


async def _against_wallets(
    tx: Transaction, server: int, played_at: dict[int, float], players: range
) -> list[_Difference]:
    rows = await tx.rows(
        "SELECT owner, played_at FROM accounts "
        "WHERE server_id = ? AND kind = 'wallet' AND owner >= ? AND owner < ?",
        *(server, players.start, players.stop),
    )
    return [
        _Difference("accounts", ("wallet", owner), (stored,), (counted,))
        for owner, stored in rows
        if stored != (counted := played_at.get(owner, 0.0))
    ]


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
