"""Where a feature gets a board on `/leaderboard`, or a section of `/stats`."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, Protocol, runtime_checkable

from rules.messages import msg
from storage.database import Transaction
from storage.players import Person
from storage.standings import Measure, Span


class KeptFor(Enum):
    ALL_AND_EACH_GAME = auto()
    EACH_GAME = auto()
    NO_GAME = auto()


class BoardKind(NamedTuple):
    label: str
    note: str = ""
    """One sentence under the rows, which says what counts."""
    kept_for: KeptFor = KeptFor.ALL_AND_EACH_GAME
    spans: tuple[Span, ...] = tuple(Span)
    usual_span: Span = Span.EVER
    figure: Callable[[int], str] | None = None
    """Words a figure that is not a plain number."""


BOARDS = {
    Measure.LEAGUE: BoardKind(
        msg("League"),
        msg("A win scores less each time you beat the same rival in a week."),
        usual_span=Span.SEASON,
    ),
    Measure.WINS: BoardKind(msg("Wins"), msg("Only games between two or more people count.")),
    Measure.RATING: BoardKind(msg("Rating"), kept_for=KeptFor.EACH_GAME),
    Measure.TOKENS: BoardKind(
        msg("Tokens"),
        msg("The wallets of those who have played lately."),
        KeptFor.NO_GAME,
        spans=(Span.EVER,),
    ),
    Measure.NET: BoardKind(msg("Net winnings"), msg("Pots and side bets, less the stakes.")),
    Measure.AVERAGE: BoardKind(msg("Average score"), kept_for=KeptFor.EACH_GAME),
    Measure.BOXES: BoardKind(msg("Boxes shut"), msg("Solo games count too.")),
    Measure.DAILY: BoardKind(
        msg("Daily box"),
        msg("The lowest total leads. `/play daily` gives everybody the same dice."),
        KeptFor.NO_GAME,
        spans=(Span.DAY,),
        usual_span=Span.DAY,
    ),
    Measure.STREAKS: BoardKind(
        msg("Daily streaks"),
        msg("The most days in a row on which each player has finished `/play daily`."),
        KeptFor.NO_GAME,
        spans=(Span.EVER,),
    ),
    Measure.CUPS: BoardKind(msg("Cups"), msg("Only a cup whose final was played counts.")),
}
"""In the order of the menu. Each is also a choice of `/leaderboard` and `/admin live-board`."""


@runtime_checkable
class StatsSection(Protocol):
    """`/stats` asks every cog that has this method, in the order in which they were added."""

    async def stats_section(self, tx: Transaction, server: int, person: Person) -> str | None:
        """A bold heading and a few lines, in the current voice. None if there is nothing to say."""
