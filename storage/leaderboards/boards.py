"""Every board: its declaration, what it counts and how it sorts."""

import zlib
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache, partial
from typing import Any, NamedTuple, Self

from rules.games import GAMES
from rules.games.game import Feat
from rules.ranking.formula import marked
from rules.text.messages import Number, msg
from storage.leaderboards.board_kind import Best, BoardKind, KeptFor, count
from storage.leaderboards.calendar import Span, period_last_week, periods, week_of
from storage.leaderboards.credit import Credit
from storage.leaderboards.result import Result

TURNS_NEEDED = 10
ALL_GAMES = ""
HUNDREDTHS = 100
WHOLE_FROM = 1_000
"""An average this large is rounded to a whole number."""

PROVISIONAL_HANDICAP = 2**62
"""Taken from a provisional merit, which puts it below every other."""


def _average(hundredths: int) -> str:
    if hundredths < WHOLE_FROM * HUNDREDTHS:
        return Number(hundredths / HUNDREDTHS, 2, grouped=False)
    return count(hundredths // HUNDREDTHS)


class Measure(StrEnum):
    """In the order of menus and of a season's titles. Each equals the key of its `kind`."""

    kind: BoardKind

    def __new__(cls, kind: Any) -> Self:
        measure = str.__new__(cls, kind.key)
        measure._value_, measure.kind = kind.key, kind
        return measure

    LEAGUE = BoardKind(
        "league",
        msg("League"),
        msg(
            "A win scores 3, and less over the same rival again that week. In a bigger game, "
            "each rival that you finish ahead of is worth 1, once a week."
        ),
        usual_span=Span.SEASON,
        has_title=True,
    )
    WINS = BoardKind(
        "wins", msg("Wins"), msg("Only games between two or more people count."), has_title=True
    )
    RATING = BoardKind("rating", msg("Rating"), kept_for=KeptFor.EACH_GAME, has_title=True)
    TOKENS = BoardKind(
        "tokens",
        msg("Tokens"),
        msg("The wallets of those who have played lately."),
        KeptFor.NO_GAME,
        spans=(Span.EVER,),
    )
    NET = BoardKind(
        "net",
        msg("Net winnings"),
        msg("Pots, side bets and pools, less the stakes."),
        figure=partial(count, signed=True),
        gap=count,
        has_title=True,
    )
    AVERAGE = BoardKind(
        "average",
        msg("Average score"),
        kept_for=KeptFor.EACH_SET_OF_RULES,
        figure=_average,
        best=Best.AS_THE_GAME_SCORES,
        has_title=True,
    )
    BOXES = BoardKind(
        "boxes",
        msg("Boxes shut"),
        msg("Solo games count too."),
        has_title=True,
        feat=Feat.BOXES_SHUT,
    )
    DAILY = BoardKind(
        "daily",
        msg("Daily box"),
        msg("The lowest total leads. `/play daily` gives everybody the same dice."),
        KeptFor.NO_GAME,
        spans=(Span.DAY,),
        usual_span=Span.DAY,
        best=Best.LOWEST,
    )
    STREAKS = BoardKind(
        "streaks",
        msg("Daily streaks"),
        msg("The most days in a row on which each player has finished `/play daily`."),
        KeptFor.NO_GAME,
        spans=(Span.EVER,),
    )
    CUPS = BoardKind("cups", msg("Cups"), msg("Only a cup whose final was played counts."))
    TIPSTERS = BoardKind(
        "tipsters",
        msg("Tipsters"),
        msg("Right picks on the biggest football card of each week."),
        KeptFor.NO_GAME,
        usual_span=Span.SEASON,
        has_title=True,
    )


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
        if (best := self.measure.kind.best) is Best.AS_THE_GAME_SCORES:
            return GAMES[self.game].low_is_good
        return best is Best.LOWEST

    def honours(self, figure: int) -> bool:
        """Whether a figure can earn a medal or a title."""
        return figure > 0 or self.measure.kind.best is not Best.MOST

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


def main_boards(averages: Iterable[Board]) -> list[Board]:
    """Each measure's widest: over all games if it has such a board, or else each that it has."""
    each_game = (measure for measure in Measure if measure.kind.kept_for is KeptFor.EACH_GAME)
    return [
        *(Board(measure) for measure in Measure if not measure.kind.needs_a_game),
        *(Board(measure, game) for measure in each_game for game in GAMES),
        *averages,
    ]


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
    won_or_lost = result.net or result.prize or marked(result.formula).counts_refunds
    for game in (ALL_GAMES, result.game):
        if result.league is not None:
            yield Board(Measure.LEAGUE, game), result.league
        if result.contested:
            yield Board(Measure.WINS, game), int(result.won)
        if result.staked and won_or_lost and not result.hinted:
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
