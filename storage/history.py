"""Lists of settled games, a page at a time."""

from itertools import groupby
from typing import NamedTuple

from storage import players
from storage.database import Transaction
from storage.leaderboards.result import SELECT_RESULTS, Result
from storage.leaderboards.sql import marks
from storage.players import Person
from storage.servers.threads import Sight

PAGE_SIZE = 8


class PastGame(NamedTuple):
    results: list[Result]
    """Of the people who sat, best first."""
    people: dict[int, Person]
    night: bool = False


class Past(NamedTuple):
    games: list[PastGame]
    """Newest first."""
    newer: int | None
    older: int | None
    """Where the neighbouring pages start, if there are any."""


async def page(
    tx: Transaction, server: int, player: int | None, start: int | None, sight: Sight | None = None
) -> Past:
    """The games of one player, or of all, from the serial number `start` backwards."""
    whose = "" if player is None else "AND player = ? AND place IS NOT NULL"
    arguments: list[int | None] = [server] if player is None else [server, player]
    if sight:
        # With EXISTS, PostgreSQL would look at every game before it gave the first.
        whose += f""" AND ((
            SELECT {sight.covers("tables")} FROM tables
            WHERE tables.server_id = results.server_id AND number = results.table_number
        ) OR (
            SELECT TRUE FROM results AS own WHERE own.server_id = results.server_id
                AND own.serial = results.serial AND own.player = ?
        ))"""
        arguments += [*sight.channels, sight.player]

    async def serials(beyond: str, order: str, edge: int, most: int) -> list[int]:
        rows = await tx.rows(
            f"SELECT DISTINCT serial FROM results WHERE server_id = ? {whose} "
            f"AND serial {beyond} ? ORDER BY serial {order} LIMIT ?",
            *(*arguments, edge, most),
        )
        return [serial for (serial,) in rows]

    if start is None:
        found, newer = await serials(">", "DESC", 0, PAGE_SIZE + 1), []
    else:
        found = await serials("<=", "DESC", start, PAGE_SIZE + 1)
        newer = await serials(">", "ASC", start, PAGE_SIZE)
    shown, older = found[:PAGE_SIZE], found[PAGE_SIZE:]
    return Past(
        await _games(tx, server, shown) if shown else [],
        max(newer, default=None),
        max(older, default=None),
    )


async def _games(tx: Transaction, server: int, serials: list[int]) -> list[PastGame]:
    rows = await tx.rows(f"{SELECT_RESULTS} AND serial IN ({marks(serials)})", server, *serials)
    seated = [result for result in (Result(*row) for row in rows) if result.place]
    seated.sort(key=lambda result: (-result.serial, result.place, result.player))
    people = await players.numbered(tx, server, {result.player for result in seated})
    numbers = {result.table_number for result in seated}
    nights = await tx.rows(
        f"SELECT number, night FROM tables WHERE server_id = ? AND number IN ({marks(numbers)})",
        *(server, *numbers),
    )
    is_night = {number: bool(night) for number, night in nights}
    return [
        PastGame(list(game), people, is_night.get(number, False))
        for number, game in groupby(seated, lambda result: result.table_number)
    ]
