"""Everything that can be done to a cup. Names and fields are a stored format: its log."""

from dataclasses import dataclass, field

from rules.cups.state import Why
from rules.cups.terms import Terms


@dataclass(frozen=True)
class Open:
    """The first entry of every log. The host need not play."""

    number: int
    host: int
    terms: Terms
    commitment: str


@dataclass(frozen=True)
class Join:
    player: int
    entropy: int


@dataclass(frozen=True)
class Leave:
    player: int
    may_forfeit: bool = False
    """False for the button before the draw, which must not forfeit a cup that has just started."""
    contested: bool = False
    """Whether they are in a game that has gone too far to be a walkover."""


@dataclass(frozen=True)
class Remove:
    """The player was barred, has left the server, or is erasing their data."""

    player: int
    erased: bool = False
    contested: bool = False
    """As for `Leave`."""


@dataclass(frozen=True)
class Start:
    player: int
    entropy: int
    ratings: dict[int, float]
    """Of every entrant."""


@dataclass(frozen=True)
class Cancel:
    player: int
    moderator: bool = False


@dataclass(frozen=True)
class TableOpened:
    """A queued match has a table, which keeps the time that its players have to sit down."""

    match: int
    table: int
    seated: tuple[int, ...] = ()


@dataclass(frozen=True)
class Seated:
    """Somebody sat down or got up before the game. These are all who sit there now."""

    table: int
    players: tuple[int, ...]


@dataclass(frozen=True)
class GameOver:
    table: int
    winners: tuple[int, ...]
    """Two can still tie by forfeiting together, and then they play again."""
    walkover: bool = False


@dataclass(frozen=True)
class TableCalledOff:
    table: int
    nobody_played: bool = False
    """Whether that was because nobody pressed anything."""


@dataclass(frozen=True)
class WaitOver:
    """A table has closed because somebody did not sit down in time."""

    table: int


@dataclass(frozen=True)
class TimeUp:
    """The time for entries has passed. It is stale if it has not."""

    ratings: dict[int, float] = field(default_factory=dict)
    """Of every entrant."""


@dataclass(frozen=True)
class GiveTime:
    """The bot was down for this long."""

    seconds: float


@dataclass(frozen=True)
class Reseal:
    """A new secret will make the draw, because the old one may be known."""

    commitment: str


@dataclass(frozen=True)
class CallOff:
    why: Why


Press = Join | Leave | Start | Cancel
Closing = GameOver | TableCalledOff | WaitOver
News = TableOpened | Seated | Closing
Action = Press | News | Remove | TimeUp | GiveTime | Reseal | CallOff
