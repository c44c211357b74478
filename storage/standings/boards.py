"""What each board counts, and how it sorts."""

import zlib
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rules._formula import marked
from rules.games import GAMES
from storage.standings.calendar import Span, periods
from storage.standings.result import Result

TURNS_NEEDED = 10
ALL_GAMES = ""
HUNDREDTHS = 100
WHOLE_FROM = 1_000
"""An average this large is rounded to a whole number."""

PROVISIONAL_HANDICAP = 2**62
"""Taken from a provisional merit, which puts it below every other."""


class Measure(StrEnum):
    WINS = "wins"
    RATING = "rating"
    TOKENS = "tokens"
    NET = "net"
    AVERAGE = "average"
    BOXES = "boxes"


class Standing(NamedTuple):
    period: int
    total: int = 0
    turns: int = 0
    provisional: bool = False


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
        low_is_good = self.measure is Measure.AVERAGE and GAMES[self.game].low_is_good
        figure = self.figure(standing, whole_from)
        return (-figure if low_is_good else figure) - PROVISIONAL_HANDICAP * standing.provisional


Key = tuple[int, Board, Span]
"""A player's line on a board."""


@lru_cache(maxsize=256)
def tag(scale: str) -> str:
    """Short enough for an index and for a button."""
    return f"{zlib.crc32(scale.encode()):08x}"


def amounts(result: Result) -> Iterator[tuple[Board, int]]:
    """Each board that a result counts on, and what it brings there."""
    if result.hinted:
        return
    for game in (ALL_GAMES, result.game):
        if result.contested:
            yield Board(Measure.WINS, game), int(result.won)
        if result.staked:
            yield Board(Measure.NET, game), result.net
        if result.boxes_shut:
            yield Board(Measure.BOXES, game), result.boxes_shut
    if result.turns:
        yield Board(Measure.AVERAGE, result.game, tag(result.scale)), result.score
    if result.rating is not None:
        yield Board(Measure.RATING, result.game), result.rating


def count_in(standings: dict[Key, Standing], result: Result) -> None:
    spans = periods(result.day, result.season).items()
    for board, amount in amounts(result):
        for span, period in spans:
            key = result.player, board, span
            old = standings.get(key)
            total, turns = (old.total, old.turns) if old and old.period == period else (0, 0)
            if board.measure is Measure.RATING:
                standings[key] = Standing(period, amount, 0, bool(result.provisional))
            elif board.measure is Measure.AVERAGE:
                turns += result.turns
                provisional = turns < marked(result.formula).turns_needed
                standings[key] = Standing(period, total + amount, turns, provisional)
            else:
                standings[key] = Standing(period, total + amount)


def _rounded(total: int, parts: int) -> int:
    return (2 * total + parts) // (2 * parts)
