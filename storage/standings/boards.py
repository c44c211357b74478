"""What each board counts, and how it sorts."""

import zlib
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rules._formula import marked
from rules.games import GAMES
from storage.standings.calendar import Span, period_last_week, periods, week_of
from storage.standings.credit import Credit
from storage.standings.result import Result

TURNS_NEEDED = 10
ALL_GAMES = ""
HUNDREDTHS = 100
WHOLE_FROM = 1_000
"""An average this large is rounded to a whole number."""

PROVISIONAL_HANDICAP = 2**62
"""Taken from a provisional merit, which puts it below every other."""


class Measure(StrEnum):
    LEAGUE = "league"
    WINS = "wins"
    RATING = "rating"
    TOKENS = "tokens"
    NET = "net"
    AVERAGE = "average"
    BOXES = "boxes"
    DAILY = "daily"
    STREAKS = "streaks"
    CUPS = "cups"


class Standing(NamedTuple):
    period: int
    total: int = 0
    turns: int = 0
    provisional: bool = False
    week: int = 0
    """The latest in which it counted anything."""
    old_merit: int | None = None
    """On the board as it was when that week began."""


class Board(NamedTuple):
    measure: Measure
    game: str = ALL_GAMES
    scale: str = ""
    """For averages: the `tag` of a set of rules."""

    @property
    def key(self) -> str:
        return "/".join(self)

    @classmethod
    def parse(cls, key: str) -> "Board":
        measure, game, scale = key.split("/")
        return cls(Measure(measure), game, scale)

    @property
    def low_is_good(self) -> bool:
        if self.measure is Measure.DAILY:
            return True
        return self.measure is Measure.AVERAGE and GAMES[self.game].low_is_good

    def honours(self, figure: int) -> bool:
        """Whether a figure can earn a medal or a title."""
        return figure > 0 or self.measure in (Measure.AVERAGE, Measure.DAILY)

    def figure(self, standing: Standing, whole_from: int | None = None) -> int:
        """As it is shown, so that figures which look equal are equal. Averages are hundredths."""
        if self.measure is not Measure.AVERAGE:
            return standing.total
        total, turns = standing.total, standing.turns
        if total >= (WHOLE_FROM if whole_from is None else whole_from) * turns:
            return _rounded(total, turns) * HUNDREDTHS
        return _rounded(total * HUNDREDTHS, turns)

    def merit(self, standing: Standing, whole_from: int | None = None) -> int:
        """The higher, the better the rank."""
        figure = self.figure(standing, whole_from) * (-1 if self.low_is_good else 1)
        return figure - PROVISIONAL_HANDICAP * standing.provisional


Key = tuple[int, Board, Span]
"""A player's line on a board."""


@lru_cache(maxsize=256)
def tag(scale: str) -> str:
    """Short enough for an index and for a button."""
    return f"{zlib.crc32(scale.encode()):08x}"


def amounts(result: Result | Credit) -> Iterator[tuple[Board, int]]:
    """Each board that a result or a credit counts on, and what it brings there."""
    if isinstance(result, Credit):
        if (board := Board.parse(result.board)).measure is not Measure.TOKENS:
            yield board, result.amount
        return
    if not result.tallied:
        return
    for game in (ALL_GAMES, result.game):
        if result.league is not None:
            yield Board(Measure.LEAGUE, game), result.league
        if result.contested:
            yield Board(Measure.WINS, game), int(result.won)
        if result.staked and not result.hinted:
            yield Board(Measure.NET, game), result.net
        if result.boxes_shut:
            yield Board(Measure.BOXES, game), result.boxes_shut
    if result.turns:
        yield Board(Measure.AVERAGE, result.game, tag(result.scale)), result.score
    if result.rating is not None:
        yield Board(Measure.RATING, result.game), result.rating


def count_in(standings: dict[Key, Standing], result: Result | Credit) -> None:
    spans, week = periods(result.day, result.season).items(), week_of(result.day)
    formula = marked(result.formula) if isinstance(result, Result) else None
    for board, amount in amounts(result):
        for span, period in spans:
            key = result.player, board, span
            old = standings.get(key)
            line = old if old and old.period == period else Standing(period)
            if line.week != week and (formula is None or formula.keeps_movement):
                was_on = old if old and old.period == period_last_week(span, period) else None
                merit = was_on and board.merit(was_on, formula.whole_from if formula else None)
                line = line._replace(week=week, old_merit=merit)
            standings[key] = _after(line, board, amount, result)


def _after(line: Standing, board: Board, amount: int, result: Result | Credit) -> Standing:
    period, total, turns, provisional, week, old_merit = line
    total += amount
    if isinstance(result, Credit):
        total = amount if result.replaces else total
    elif board.measure is Measure.RATING:
        total, provisional = amount, bool(result.provisional)
    elif board.measure is Measure.AVERAGE:
        turns += result.turns
        provisional = turns < marked(result.formula).turns_needed
    return Standing(period, total, turns, provisional, week, old_merit)


def _rounded(total: int, parts: int) -> int:
    return (2 * total + parts) // (2 * parts)
