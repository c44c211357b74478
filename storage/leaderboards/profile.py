"""All that `/stats` shows of one player. No part of it grows with the length of their career."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from rules.games.coach import Level
from rules.tokens import wallet
from storage import ledger
from storage.database import Transaction
from storage.leaderboards import careers, computers, lines, ratings, scales
from storage.leaderboards.boards import Board, Measure, Standing
from storage.leaderboards.calendar import Span
from storage.leaderboards.careers import Career
from storage.pools.personal import Record as PoolRecord
from storage.pools.personal import record as pool_record

CHART_POINTS = 150
RIVALRY_GAMES = 2_000
"""How far back a rivalry is counted, in the games of whichever has played fewer."""


class Rivalry(NamedTuple):
    ahead: int
    level: int
    behind: int
    whole: bool
    """False if it leaves out their earliest games."""


class Average(NamedTuple):
    board: Board
    scale: str
    standing: Standing


@dataclass(frozen=True)
class Profile:
    career: Career
    averages: list[Average]
    """The most played first."""
    ratings: dict[str, Standing]
    charted_game: str | None
    rating_history: list[int]
    token_history: list[int]
    """Both are oldest first. This one ends with their wallet as it stands."""
    rivalry: Rivalry | None
    against_computers: dict[Level, computers.Record] = field(default_factory=dict)
    pools: PoolRecord = field(default_factory=PoolRecord)


async def load(tx: Transaction, server: int, player: int, rival: int | None = None) -> Profile:
    lives = await careers.load(tx, server, {player, rival or player})
    stored = await lines.of_player(tx, server, player)
    ever = {board: line for (_, board, span), line in stored.items() if span is Span.EVER}
    played = await scales.played(tx, server)
    averages = [Average(board, played[board], ever[board]) for board in played if board in ever]
    game = await ratings.most_played(tx, server, player)
    return Profile(
        career=lives[player],
        averages=sorted(averages, key=lambda average: -average.standing.turns),
        ratings={b.game: line for b, line in sorted(ever.items()) if b.measure is Measure.RATING},
        charted_game=game,
        rating_history=await _rating_history(tx, server, player, game) if game else [],
        token_history=await _token_history(tx, server, player),
        rivalry=await _rivalry(tx, server, player, lives) if len(lives) > 1 else None,
        against_computers=await computers.load(tx, server, player),
        pools=await pool_record(tx, server, player),
    )


async def _rating_history(tx: Transaction, server: int, player: int, game: str) -> list[int]:
    rows = await tx.rows(
        "SELECT rating FROM results WHERE server_id = ? AND player = ? AND game = ? "
        "AND rating IS NOT NULL ORDER BY serial DESC LIMIT ?",
        *(server, player, game, CHART_POINTS),
    )
    return [rating for (rating,) in reversed(rows)]


async def _token_history(tx: Transaction, server: int, player: int) -> list[int]:
    """The balance after each of the latest transfers, worked back from the present one."""
    latest = await ledger.latest(tx, server, wallet(player), CHART_POINTS)
    balance = await ledger.balance(tx, server, wallet(player))
    return [*accumulate((-line.change for line in latest[:-1]), initial=balance)][::-1]


async def _rivalry(tx: Transaction, server: int, player: int, lives: dict[int, Career]) -> Rivalry:
    newer, older = sorted(lives, key=lambda number: lives[number].games)
    rows = await tx.rows(
        """
        SELECT place, (
            SELECT place FROM results
            WHERE server_id = ? AND player = ? AND serial = own.serial AND walkover = 0
        )
        FROM results AS own
        WHERE server_id = ? AND player = ? AND hinted = 0 AND place IS NOT NULL
        ORDER BY serial DESC LIMIT ?
        """,
        *(server, older, server, newer, RIVALRY_GAMES),
    )
    leads = [other - own if newer == player else own - other for own, other in rows if other]
    ahead, level = sum(lead > 0 for lead in leads), leads.count(0)
    return Rivalry(ahead, level, len(leads) - ahead - level, lives[newer].games <= RIVALRY_GAMES)
