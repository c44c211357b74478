"""Each player's rating at each game."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.ranking import league
from rules.ranking.formula import marked
from rules.ranking.ratings import Finish, Rating, rate, todays_formula
from storage.database import Row, Transaction
from storage.leaderboards import boards
from storage.leaderboards.result import Result
from storage.sql import marks, upsert

KEY = ("player", "game")
VALUES = ("mu", "sigma", "games", "takings")


async def add(
    tx: Transaction, server: int, results: Sequence[Result], league_points: tuple[int, ...] = ()
) -> list[Result]:
    """Rate one table's results, and return them with the new ratings and today's formula."""
    formula = replace(
        todays_formula(),
        turns_needed=boards.TURNS_NEEDED,
        whole_from=boards.WHOLE_FROM,
        league_points=league_points,
        league_per_rival=league.PER_RIVAL if league_points else 0,
        league_fewest_rivals=league.FEWEST_RIVALS,
    )
    mark = formula.mark
    results = [result._replace(formula=mark) for result in results]
    players, game = [result.player for result in results if result.ratable], results[0].game
    if not players:
        return list(results)
    after = rated(results, await of(tx, server, game, players))
    await tx.run_many(
        upsert("ratings", KEY, VALUES),
        [(server, *as_row(player, game, rating)) for player, rating in after.items()],
    )
    return [stamped(result, after.get(result.player)) for result in results]


async def of(tx: Transaction, server: int, game: str, players: Sequence[int]) -> dict[int, Rating]:
    """Of those of them who have one."""
    if not players:
        return {}
    rows = await tx.rows(
        f"SELECT player, {', '.join(VALUES)} FROM ratings "
        f"WHERE server_id = ? AND game = ? AND player IN ({marks(players)})",
        *(server, game, *players),
    )
    return {row[0]: _rating(row[1:]) for row in rows}


async def most_played(tx: Transaction, server: int, player: int) -> str | None:
    game: str | None = await tx.value(
        "SELECT game FROM ratings WHERE server_id = ? AND player = ? ORDER BY games DESC, game",
        *(server, player),
    )
    return game


def rated(results: Sequence[Result], before: Mapping[int, Rating]) -> dict[int, Rating]:
    finishes = [
        Finish(result.player, result.place, bool(result.walked_out))
        for result in results
        if result.ratable and result.place
    ]
    return rate(sorted(finishes), before, marked(results[0].formula)) if finishes else {}


def stamped(result: Result, rating: Rating | None) -> Result:
    if rating is None:
        return result._replace(rating=None, provisional=0)
    provisional = rating.provisional_by(marked(result.formula))
    return result._replace(rating=rating.points, provisional=int(provisional))


def as_row(player: int, game: str, rating: Rating) -> Row:
    takings = json.dumps(list(rating.takings.items()), separators=(",", ":"))
    return player, game, rating.mu, rating.sigma, rating.games, takings


def _rating(row: Row) -> Rating:
    mu, sigma, games, takings = row
    return Rating(mu, sigma, games, dict(json.loads(takings)))
