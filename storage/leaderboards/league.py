"""League points, and the count of each week's wins over each rival that decides them."""

from collections.abc import Collection, Sequence

from rules.ranking import league
from rules.ranking.formula import marked
from storage.database import Transaction
from storage.leaderboards.calendar import week_of
from storage.leaderboards.result import Result
from storage.leaderboards.sql import marks, upsert

KEY = ("player", "rival")
VALUES = ("week", "wins")

Wins = dict[tuple[int, int], tuple[int, int]]
"""`VALUES` by `KEY`."""


def ladder() -> tuple[int, ...]:
    """Today's points. A result keeps its own, in its formula."""
    return league.POINTS


async def wins_before(tx: Transaction, server: int, results: Sequence[Result]) -> Wins:
    """What `scored` needs for one table's results. `save` them afterwards."""
    winners = [result.player for result in results if result.won]
    return await _load(tx, server, winners, _beaten(results))


async def add_match(tx: Transaction, server: int, winner: int, loser: int, day: int) -> int:
    """Count one win that is no table's, and return its points."""
    wins = await _load(tx, server, [winner], [loser])
    points = league.points(count_win(wins, winner, [loser], day), ladder())
    await save(tx, server, wins)
    return points


def scored(results: Sequence[Result], wins: Wins) -> list[Result]:
    """One table's results with their points. It counts the game in `wins`."""
    steps, beaten = marked(results[0].formula).league_points, _beaten(results)
    real = {result.player for result in results if result.real_rival}

    def points(result: Result) -> int | None:
        if not (steps and result.contested and real - {result.player}):
            return None
        if not result.won:
            return 0
        return league.points(count_win(wins, result.player, beaten, result.day), steps)

    return [result._replace(league=points(result)) for result in results]


def count_win(wins: Wins, winner: int, beaten: Collection[int], day: int) -> list[int]:
    """Returns how often the winner had beaten each of them in that week."""
    week, earlier = week_of(day), []
    for rival in beaten:
        counted_in, count = wins.get((winner, rival), (week, 0))
        earlier.append(count if counted_in == week else 0)
        wins[winner, rival] = week, earlier[-1] + 1
    return earlier


def _beaten(results: Sequence[Result]) -> list[int]:
    return [result.player for result in results if result.real_rival and result.place != 1]


async def _load(
    tx: Transaction, server: int, winners: Collection[int], beaten: Collection[int]
) -> Wins:
    if not (winners and beaten):
        return {}
    rows = await tx.rows(
        "SELECT player, rival, week, wins FROM league_wins "
        f"WHERE server_id = ? AND player IN ({marks(winners)}) AND rival IN ({marks(beaten)})",
        *(server, *winners, *beaten),
    )
    return {(player, rival): (week, count) for player, rival, week, count in rows}


async def save(tx: Transaction, server: int, wins: Wins) -> None:
    if wins:
        rows = [(server, *key, *values) for key, values in wins.items()]
        await tx.run_many(upsert("league_wins", KEY, VALUES), rows)
