"""Pages of a board. One walk along its index counts it, and a short one then finds the page."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from storage import players
from storage.database import Row, Transaction
from storage.leaderboards import lines, listing
from storage.leaderboards.boards import PROVISIONAL_HANDICAP, Board, Measure
from storage.leaderboards.calendar import Span
from storage.players import Person
from storage.sql import BEYOND_ALL

PAGE_SIZE = 10
MOST_MERITS = 2_500
"""So many of a board's best are counted singly. Each is a row to fetch, so the rest are not."""
_OF_A_WALLET = "owner", "balance", "0"

_Band = tuple[int, int, int]
"""A highest and a lowest merit, and how many players are between them."""


class RankedPlayer(NamedTuple):
    rank: int
    person: Person
    figure: int
    provisional: bool


class Page(NamedTuple):
    number: int
    """From 0."""
    players: int
    """On the whole board."""
    lines: list[RankedPlayer]
    own: RankedPlayer | None
    unmoved: Mapping[int, int] = {}
    """For each of the best merits, how many have it and have not moved in the `week` asked for."""

    @property
    def last(self) -> int:
        return _last_page(self.players)


@dataclass(frozen=True)
class _Ladder:
    """Players by merit, highest first, and by their numbers where merits are equal."""

    tx: Transaction
    source: str
    arguments: tuple[Any, ...]
    player: str = "player"
    merit: str = "merit"
    week: str = "week"

    async def count(self, condition: str, *arguments: int) -> int:
        sql = f"SELECT COUNT(*) FROM {self.source} AND {condition}"
        return int(await self.tx.value(sql, *self.arguments, *arguments))

    async def merit_of(self, player: int) -> int | None:
        sql = f"SELECT {self.merit} FROM {self.source} AND {self.player} = ?"
        merit: int | None = await self.tx.value(sql, *self.arguments, player)
        return merit

    async def merit_above(self, merit: int) -> int | None:
        sql = f"SELECT {self.merit} FROM {self.source} AND {self.merit} > ? ORDER BY 1 LIMIT 1"
        above: int | None = await self.tx.value(sql, *self.arguments, merit)
        return above

    async def equals_before(self, player: int, merit: int) -> int:
        return await self.count(f"{self.merit} = ? AND {self.player} < ?", merit, player)

    async def best_merits(self, week: int) -> list[Row]:
        """Each with how many have it, and how many of those have not moved in that week."""
        return await self.tx.rows(
            f"SELECT {self.merit}, COUNT(*), COUNT(NULLIF({self.week}, ?)) FROM {self.source} "
            f"GROUP BY {self.merit} ORDER BY {self.merit} DESC LIMIT ?",
            *(week, *self.arguments, MOST_MERITS),
        )

    async def bands(self, best: list[Row], own: int | None) -> list[_Band]:
        """All of it: one for each of `best`, and the rest in as few as give `own` one to itself."""
        bands = [(merit, merit, count) for merit, count, _ in best]
        if len(best) == MOST_MERITS:
            top = best[-1][0] - 1
            rest = [(top, -BEYOND_ALL)]
            if own is not None and own <= top:
                rest = [(top, own + 1), (own, own), (own - 1, -BEYOND_ALL)]
            between = f"{self.merit} <= ? AND {self.merit} >= ?"
            bands += [(*ends, await self.count(between, *ends)) for ends in rest]
        return bands

    async def rungs(
        self, most: int, skip: int = 0, merit: int = BEYOND_ALL, *, upwards: bool = False
    ) -> list[tuple[int, int]]:
        """Players and merits, best first, from a walk that begins at a merit."""
        beyond, down, up = (">=", "ASC", "DESC") if upwards else ("<=", "DESC", "ASC")
        rows = await self.tx.rows(
            f"SELECT {self.player}, {self.merit} FROM {self.source} AND {self.merit} {beyond} ? "
            f"ORDER BY {self.merit} {down}, {self.player} {up} LIMIT ? OFFSET ?",
            *(*self.arguments, merit, most, skip),
        )
        return [(row[0], row[1]) for row in (rows[::-1] if upwards else rows)]


async def page(
    tx: Transaction,
    server: int,
    board: Board,
    span: Span,
    period: int,
    *,
    number: int | None = 0,
    caller: int | None = None,
    now: float | None = None,
    week: int = 0,
) -> Page:
    """The nearest page to `number` that there is. With no number, the caller's own.

    The Tokens board needs `now` to know who has played lately. Without it, it has every wallet.
    """
    ladder = _ladder(tx, server, board, span, period, now)
    if not (best := await ladder.best_merits(week)):
        return Page(0, 0, [], None)
    own = None if caller is None else await ladder.merit_of(caller)
    bands = await ladder.bands(best, own)
    edges = [*accumulate((count for _, _, count in bands), initial=0)]
    rank_of_merit = {top: edges[n] + 1 for n, (top, foot, _) in enumerate(bands) if top == foot}
    ranks: dict[int, int] = {}
    merits: dict[int, int] = {}
    if caller is not None and own is not None:
        ranks[caller], merits[caller] = rank_of_merit[own], own
        if number is None:
            number = (ranks[caller] - 1 + await ladder.equals_before(caller, own)) // PAGE_SIZE
    number = max(0, min(number or 0, _last_page(edges[-1])))
    start, stop = number * PAGE_SIZE, min((number + 1) * PAGE_SIZE, edges[-1])
    above, below = bisect_right(edges, start) - 1, bisect_left(edges, stop)
    if start - edges[above] <= edges[below] - stop:
        rungs = await ladder.rungs(stop - start, start - edges[above], bands[above][0])
    else:
        foot = bands[below - 1][1]
        rungs = await ladder.rungs(stop - start, edges[below] - stop, foot, upwards=True)
    if rungs[0][1] not in rank_of_merit:
        rank_of_merit[rungs[0][1]] = start + 1 - await ladder.equals_before(*rungs[0])
    for position, (player, merit) in enumerate(rungs, start + 1):
        ranks[player], merits[player] = rank_of_merit.setdefault(merit, position), merit
    found = await _lines(tx, server, board, span, ranks, merits)
    own_line = None if caller is None else found.get(caller)
    unmoved = {merit: count for merit, _, count in best}
    return Page(number, edges[-1], [found[player] for player, _ in rungs], own_line, unmoved)


async def leaders(
    tx: Transaction,
    server: int,
    board: Board,
    span: Span,
    period: int,
    most: int,
    now: float | None = None,
) -> list[RankedPlayer]:
    """Those who share first place, unless they are provisional."""
    rungs = await _ladder(tx, server, board, span, period, now).rungs(most)
    merits = {p: merit for p, merit in rungs if merit == rungs[0][1] > -PROVISIONAL_HANDICAP // 2}
    return list((await _lines(tx, server, board, span, dict.fromkeys(merits, 1), merits)).values())


async def gap_to_next(
    tx: Transaction, server: int, board: Board, span: Span, period: int, player: int, now: float
) -> int | None:
    """How far a player's figure is from the next better one.

    None for a leader, for somebody not on the board, and for the best of the provisional.
    """
    ladder = _ladder(tx, server, board, span, period, now)
    own = await ladder.merit_of(player)
    better = None if own is None else await ladder.merit_above(own)
    if own is None or better is None or better - own > PROVISIONAL_HANDICAP // 2:
        return None
    return better - own


def _ladder(
    tx: Transaction, server: int, board: Board, span: Span, period: int, now: float | None
) -> _Ladder:
    if board.measure is Measure.TOKENS and now is not None:
        wallets = "accounts WHERE server_id = ? AND kind = 'wallet' AND played_at > ?"
        return _Ladder(tx, wallets, (server, now - listing.WALLET_LISTED_FOR), *_OF_A_WALLET)
    if board.measure is Measure.TOKENS:
        wallets = (
            "accounts WHERE server_id = ? AND kind = 'wallet' AND owner NOT IN "
            "(SELECT number FROM players WHERE server_id = ? AND user_id IS NULL)"
        )
        return _Ladder(tx, wallets, (server, server), *_OF_A_WALLET)
    return _Ladder(tx, lines.LISTED, (server, board.key, span.value, period))


async def _lines(
    tx: Transaction,
    server: int,
    board: Board,
    span: Span,
    ranks: dict[int, int],
    merits: dict[int, int],
) -> dict[int, RankedPlayer]:
    people = await players.numbered(tx, server, ranks)
    if board.measure is Measure.TOKENS or not ranks:
        return {n: RankedPlayer(rank, people[n], merits[n], False) for n, rank in ranks.items()}
    stored = await lines.on_boards(tx, server, ranks, [board])
    standings = {n: stored[n, board, span] for n in ranks}
    return {
        n: RankedPlayer(ranks[n], people[n], board.figure(standing), standing.provisional)
        for n, standing in standings.items()
    }


def _last_page(size: int) -> int:
    return max(size - 1, 0) // PAGE_SIZE
