"""Lists of settled games, a page at a time."""

from collections.abc import Collection, Iterable
from itertools import groupby
from typing import NamedTuple

from storage import players
from storage.database import Transaction
from storage.leaderboards.result import SELECT_RESULTS, Result
from storage.players import Person
from storage.servers.threads import Sight
from storage.sql import BEYOND_ALL, marks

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


class _Walk(NamedTuple):
    """Away from a serial number, to the nearest games beyond it."""

    beyond: str
    order: str
    edge: int
    most: int

    def nearest(self, serials: Iterable[int]) -> list[int]:
        return sorted(set(serials), reverse=self.order == "DESC")[: self.most]


async def page(
    tx: Transaction, server: int, player: int | None, start: int | None, sight: Sight | None = None
) -> Past:
    """The games of one player, or of all, from the serial number `start` backwards."""
    back = _Walk("<=", "DESC", BEYOND_ALL if start is None else start, PAGE_SIZE + 1)
    found, newer = await _serials(tx, server, player, sight, back), []
    if start is not None:
        newer = await _serials(tx, server, player, sight, _Walk(">", "ASC", start, PAGE_SIZE))
    shown, older = found[:PAGE_SIZE], found[PAGE_SIZE:]
    return Past(
        await _games(tx, server, shown) if shown else [],
        max(newer, default=None),
        max(older, default=None),
    )


async def _serials(
    tx: Transaction, server: int, player: int | None, sight: Sight | None, walk: _Walk
) -> list[int]:
    """What it costs can grow with a player's games, but never with the server's."""
    games = f"serial FROM results WHERE server_id = ? AND serial {walk.beyond} ?"
    own, seated = f"{games} AND player = ?", f"{games} AND player = ? AND place IS NOT NULL"
    where = server, walk.edge

    async def first(sql: str, *values: int) -> list[int]:
        rows = await tx.rows(f"SELECT {sql} ORDER BY 1 {walk.order} LIMIT ?", *values, walk.most)
        return [serial for (serial,) in rows]

    if player is not None and (sight is None or sight.player == player):
        return await first(seated, *where, player)
    if sight is None:
        return await first(f"DISTINCT {games}", *where)
    if player is None:
        found = await _in_channels(tx, server, sight.channels, walk)
        mine = await first(own, *where, sight.player) if sight.player else []
    else:
        in_sight = f"{seated} AND seen_in IN ({marks(sight.channels)})"
        found = await first(in_sight, *where, player, *sight.channels)
        both = f"{seated} INTERSECT SELECT {own}"
        mine = await first(both, *where, player, *where, sight.player) if sight.player else []
    return walk.nearest([*found, *mine])


async def _in_channels(
    tx: Transaction, server: int, channels: Collection[int], walk: _Walk
) -> list[int]:
    """One step into each channel, and then a page from each of those whose game was nearest."""
    # With `seen_in = ?`, PostgreSQL could choose to walk all the games in order. So the channel is
    # only where a walk begins, and what it finds past the channel's end is dropped afterwards.
    along = (
        f"FROM results WHERE server_id = ? AND (seen_in, serial) {walk.beyond} ({{}}, ?) "
        f"ORDER BY seen_in {walk.order}, serial {walk.order} LIMIT"
    )
    step = f"SELECT CASE WHEN seen_in = column1 THEN serial END {along.format('column1')} 1"
    nearest = await tx.rows(
        f"SELECT column1 FROM (VALUES {', '.join(['(?)'] * len(channels))}) AS seen "
        f"ORDER BY ({step}) {walk.order} NULLS LAST LIMIT ?",
        *(*channels, server, walk.edge, walk.most),
    )
    one = (
        f"SELECT serial FROM (SELECT DISTINCT seen_in, serial {along.format('?')} ?) AS games "
        "WHERE seen_in = ?"
    )
    rows = await tx.rows(
        " UNION ALL ".join([one] * len(nearest)),
        *(value for (each,) in nearest for value in (server, each, walk.edge, walk.most, each)),
    )
    return [serial for (serial,) in rows]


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
