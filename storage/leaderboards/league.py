"""League points, and each week's record against each rival, which decides them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.ranking import league
from rules.ranking.formula import marked
from storage.database import Transaction
from storage.leaderboards.calendar import week_of
from storage.leaderboards.result import Result
from storage.sql import marks, upsert


class Record(NamedTuple):
    """One player's against one rival."""

    week: int = 0
    wins: int = 0
    """In that week."""
    ahead_in: int = 0
    """The latest week in which they scored for finishing ahead."""


KEY = ("player", "rival")
VALUES = Record._fields

Wins = dict[tuple[int, int], Record]
"""By `KEY`."""


def ladder() -> tuple[int, ...]:
    """Today's points. A result keeps its own, in its formula."""
    return league.POINTS


async def wins_before(tx: Transaction, server: int, results: Sequence[Result]) -> Wins:
    """What `scored` needs for one table's results. `save` them afterwards."""
    scorers = [result.player for result in results if result.won or result.threw]
    return await _load(tx, server, scorers, _beaten(results))


async def add_match(tx: Transaction, server: int, winner: int, loser: int, day: int) -> int:
    """Count one win that is no table's, and return its points."""
    wins = await _load(tx, server, [winner], [loser])
    points = league.points(count_win(wins, winner, [loser], day), ladder())
    await save(tx, server, wins)
    return points


def scored(results: Sequence[Result], wins: Wins) -> list[Result]:
    """One table's results with their points. It counts the game in `wins`."""
    formula, beaten = marked(results[0].formula), _beaten(results)
    steps, per_rival = formula.league_points, formula.league_per_rival
    real = {result.player for result in results if result.real_rival}

    def points(result: Result) -> int | None:
        if not (steps and result.contested and real - {result.player}):
            return None
        earlier = count_win(wins, result.player, beaten, result.day) if result.won else []
        behind = _behind(result, results, formula.league_fewest_rivals) if per_rival else []
        newly = _count_places(wins, result.player, behind, result.day)
        return league.points(earlier, steps) + per_rival * newly

    return [result._replace(league=points(result)) for result in results]


def count_win(wins: Wins, winner: int, beaten: Collection[int], day: int) -> list[int]:
    """Returns how often the winner had beaten each of them in that week."""
    week, earlier = week_of(day), []
    for rival in beaten:
        record = wins.get((winner, rival), Record())
        earlier.append(record.wins if record.week == week else 0)
        wins[winner, rival] = record._replace(week=week, wins=earlier[-1] + 1)
    return earlier


def _count_places(wins: Wins, player: int, behind: Collection[int], day: int) -> int:
    """Returns how many of them the player had not yet left behind in that week."""
    week, newly = week_of(day), 0
    for rival in behind:
        record = wins.get((player, rival), Record())
        newly += record.ahead_in != week
        wins[player, rival] = record._replace(ahead_in=week)
    return newly


def _behind(own: Result, results: Sequence[Result], fewest: int) -> list[int]:
    rivals = {r.player: r.place or 0 for r in results if r.real_rival and r.threw and r is not own}
    return league.left_behind(own.place, rivals, fewest) if own.place and own.threw else []


def _beaten(results: Sequence[Result]) -> list[int]:
    return [result.player for result in results if result.real_rival and result.place != 1]


async def _load(
    tx: Transaction, server: int, scorers: Collection[int], beaten: Collection[int]
) -> Wins:
    if not (scorers and beaten):
        return {}
    rows = await tx.rows(
        f"SELECT player, rival, {', '.join(VALUES)} FROM league_wins "
        f"WHERE server_id = ? AND player IN ({marks(scorers)}) AND rival IN ({marks(beaten)})",
        *(server, *scorers, *beaten),
    )
    return {(player, rival): Record(*record) for player, rival, *record in rows}


async def save(tx: Transaction, server: int, wins: Wins) -> None:
    if wins:
        rows = [(server, *key, *values) for key, values in wins.items()]
        await tx.run_many(upsert("league_wins", KEY, VALUES), rows)
