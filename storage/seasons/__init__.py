"""Ending a season, and the hall of fame. `plans.follow` pays the prize."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from rules.refusal import Refusal
from rules.text.messages import msg
from storage import followers, players, servers
from storage.database import Transaction
from storage.leaderboards import Board, Measure, Span, calendar, ranking, scales
from storage.leaderboards.boards import main_boards
from storage.leaderboards.changes import SeasonOver
from storage.players import Person

MOST_SHARING = 50
"""More players than this on one figure are not champions of anything."""


@dataclass(frozen=True)
class Title:
    measure: Measure
    game: str
    scale: str
    """For an average: its rules, in words."""
    figure: int
    holders: Sequence[Person]


@dataclass(frozen=True)
class Season:
    number: int
    ended_at: float
    games: int
    titles: Sequence[Title]

    @property
    def champions(self) -> Sequence[Person]:
        """The leaders of its League. No other title carries a role or a prize."""
        return next((title.holders for title in self.titles if title.measure is Measure.LEAGUE), ())


async def end(tx: Transaction, server: int, now: float) -> Season:
    """Crown the season's champions. The next begins at once, and all-time figures stay."""
    number, games = await ended(tx, server) + 1, await _games_so_far(tx, server, now)
    if await is_empty(tx, server, now):
        raise Refusal(
            msg("No game has been played in season {season} yet, so it cannot end.", season=number),
            code="season-empty",
        )
    await tx.run(
        "INSERT INTO seasons (server_id, number, ended_at, games) VALUES (?, ?, ?, ?)",
        server,
        number,
        now,
        games,
    )
    titles = await _champions(tx, server, number)
    await tx.run_many(
        "INSERT INTO titles (server_id, season, measure, game, scale, player, figure) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (server, number, t.measure.value, t.game, t.scale, holder.number, t.figure)
            for t in titles
            for holder in t.holders
        ],
    )
    await followers.tell(tx, SeasonOver(server, now, number))
    return Season(number, now, games, sorted(titles, key=_order))


async def is_empty(tx: Transaction, server: int, now: float) -> bool:
    """Whether the present season has had no game, and no card that counts."""
    board, number = Board(Measure.TIPSTERS), await ended(tx, server) + 1
    tipsters = await ranking.leaders(tx, server, board, Span.SEASON, number, 1)
    return not (tipsters or await _games_so_far(tx, server, now))


async def _games_so_far(tx: Transaction, server: int, now: float) -> int:
    """In the present season."""
    today = await calendar.today(tx, server, (await servers.settings(tx, server)).zone, now)
    sql = "SELECT CAST(SUM(games) AS BIGINT) FROM seasons WHERE server_id = ?"
    return today.games - int(await tx.value(sql, server) or 0)


async def contenders(tx: Transaction, server: int, now: float) -> list[int]:
    """Who would take a title if the season ended now, the League's leaders first."""
    today = await calendar.today(tx, server, (await servers.settings(tx, server)).zone, now)
    titles = await _champions(tx, server, today.season)
    return list(dict.fromkeys(holder.number for title in titles for holder in title.holders))


async def ended(tx: Transaction, server: int) -> int:
    """How many have."""
    return await servers.next_number(tx, "seasons", server) - 1


async def load(tx: Transaction, server: int, number: int) -> Season | None:
    season = await tx.row(
        "SELECT ended_at, games FROM seasons WHERE server_id = ? AND number = ?", server, number
    )
    if season is None:
        return None
    rows = await tx.rows(
        "SELECT measure, game, scale, figure, player FROM titles "
        "WHERE server_id = ? AND season = ? ORDER BY measure, game, player",
        *(server, number),
    )
    people = await players.numbered(tx, server, {row[-1] for row in rows})
    titles = [
        Title(Measure(measure), game, scale, figure, [people[row[-1]] for row in held])
        for (measure, game, scale, figure), held in groupby(rows, lambda row: tuple(row[:-1]))
    ]
    return Season(number, season[0], season[1], sorted(titles, key=_order))


async def _champions(tx: Transaction, server: int, season: int) -> list[Title]:
    """Each game has one title for averages, under the most played rules that have a leader."""
    averages = await scales.played(tx, server)
    titles: dict[tuple[Measure, str], Title] = {}
    for board in main_boards(averages):
        if not board.measure.kind.has_title or (board.measure, board.game) in titles:
            continue
        best = await ranking.leaders(tx, server, board, Span.SEASON, season, MOST_SHARING + 1)
        if 0 < len(best) <= MOST_SHARING and board.honours(best[0].figure):
            holders = [line.person for line in best]
            titles[board.measure, board.game] = Title(
                board.measure, board.game, averages.get(board, ""), best[0].figure, holders
            )
    return list(titles.values())


def _order(title: Title) -> tuple[int, str]:
    return list(Measure).index(title.measure), title.game
