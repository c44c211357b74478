"""What a board says of itself. `Measure` declares each with these."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from rules.games.game import Feat
from rules.text.messages import Number, msg_in
from storage.leaderboards.calendar import Span


class KeptFor(Enum):
    ALL_AND_EACH_GAME = auto()
    EACH_GAME = auto()
    EACH_SET_OF_RULES = auto()
    NO_GAME = auto()


class Best(Enum):
    MOST = auto()
    """And it takes more than nothing to earn a medal or a title."""
    LOWEST = auto()
    AS_THE_GAME_SCORES = auto()


def count(value: int, *, signed: bool = False) -> str:
    if abs(value) >= 10**15:
        return msg_in("quadrillions", "{number}qn", number=Number(value / 10**15, 3, signed=signed))
    if abs(value) >= 10**12:
        return msg_in("trillions", "{number}tn", number=Number(value / 10**12, 3, signed=signed))
    if abs(value) >= 10**9:
        return msg_in("billions", "{number}bn", number=Number(value / 10**9, 3, signed=signed))
    return Number(value, signed=signed)


@dataclass(frozen=True)
class BoardKind:
    key: str
    """It is stored, and is in buttons."""
    label: str
    note: str = ""
    """One sentence under the rows, which says what counts."""
    kept_for: KeptFor = KeptFor.ALL_AND_EACH_GAME
    spans: tuple[Span, ...] = tuple(Span)
    usual_span: Span = Span.EVER
    figure: Callable[[int], str] = count
    gap: Callable[[int], str] | None = None
    """Words the way to the next place, where `figure` would not do."""
    best: Best = Best.MOST
    has_title: bool = False
    """Whether its leaders are named when a season ends."""
    feat: Feat | None = None
    """Only a game that has this has the board."""

    @property
    def needs_a_game(self) -> bool:
        return self.kept_for in (KeptFor.EACH_GAME, KeptFor.EACH_SET_OF_RULES)
