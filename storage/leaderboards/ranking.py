"""Pages of a board. Each question is a walk along one index, and nothing is ever sorted."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from storage import players
from storage.database import Transaction
from storage.leaderboards import lines, listing
from storage.leaderboards.boards import PROVISIONAL_HANDICAP, Board, Measure
from storage.leaderboards.calendar import Span
from storage.players import Person

PAGE_SIZE = 10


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

    async def count(self, condition: str = "1 = 1", *arguments: int) -> int:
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

    async def rungs(self, start: int, stop: int, *, of: int | None = None) -> list[tuple[int, int]]:
        """Players and merits. Knowing how many there are, it walks in from the nearer end."""
        from_the_foot = of is not None and start > of - stop
        down, up = ("ASC", "DESC") if from_the_foot else ("DESC", "ASC")
        rows = await self.tx.rows(
            f"SELECT {self.player}, {self.merit} FROM {self.source} "
            f"ORDER BY {self.merit} {down}, {self.player} {up} LIMIT ? OFFSET ?",
            *(*self.arguments, stop - start, of - stop if of and from_the_foot else start),
        )
        return [(row[0], row[1]) for row in (rows[::-1] if from_the_foot else rows)]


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
) -> Page:
    """The nearest page to `number` that there is. With no number, the caller's own.

    The Tokens board needs `now` to know who has played lately. Without it, it has every wallet.
    """
    ladder = _ladder(tx, server, board, span, period, now)
    ranks: dict[int, int] = {}
    merits: dict[int, int] = {}
    if caller is not None and (own := await ladder.merit_of(caller)) is not None:
        ahead = await ladder.count(f"{ladder.merit} > ?", own)
        size = ahead + await ladder.count(f"{ladder.merit} <= ?", own)
        ranks[caller], merits[caller] = ahead + 1, own
        if number is None:
            number = (ahead + await ladder.equals_before(caller, own)) // PAGE_SIZE
    elif not (size := await ladder.count()):
        return Page(0, 0, [], None)
    number = max(0, min(number or 0, _last_page(size)))
    start = number * PAGE_SIZE
    rungs = await ladder.rungs(start, min(start + PAGE_SIZE, size), of=size)
    rank_of_merit = {merit: ranks[player] for player, merit in merits.items()}
    if start and rungs[0][1] not in rank_of_merit:
        rank_of_merit[rungs[0][1]] = start + 1 - await ladder.equals_before(*rungs[0])
    for position, (player, merit) in enumerate(rungs, start + 1):
        ranks[player], merits[player] = rank_of_merit.setdefault(merit, position), merit
    found = await _lines(tx, server, board, span, ranks, merits)
    own_line = None if caller is None else found.get(caller)
    return Page(number, size, [found[player] for player, _ in rungs], own_line)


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
    rungs = await _ladder(tx, server, board, span, period, now).rungs(0, most)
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
        return _Ladder(tx, wallets, (server, now - listing.WALLET_LISTED_FOR), "owner", "balance")
    if board.measure is Measure.TOKENS:
        wallets = (
            "accounts WHERE server_id = ? AND kind = 'wallet' AND owner NOT IN "
            "(SELECT number FROM players WHERE server_id = ? AND user_id IS NULL)"
        )
        return _Ladder(tx, wallets, (server, server), "owner", "balance")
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
