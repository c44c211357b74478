"""Everything that can be done to a table. Names and fields are a stored format: the move log."""

from dataclasses import dataclass

from rules.games.coach import Level
from rules.games.game import Move
from rules.games.options import Value
from rules.table.state import Why
from rules.table.terms import Terms

Press = tuple[Move, ...]
"""What one button plays: one move, or two at the quick pace."""
Away = frozenset[int]
"""The people who are not there, for an action that could start the game. See `ready.py`."""


@dataclass(frozen=True)
class Open:
    """The first entry of every log."""

    number: int
    terms: Terms
    commitment: str


@dataclass(frozen=True)
class Join:
    player: int
    entropy: int
    ante: int
    """As the player saw it: nobody pays an ante that changed under their finger."""
    away: Away = frozenset()
    arranged: bool = False
    """The seat was taken for them, as in the next game of a match."""


@dataclass(frozen=True)
class Leave:
    player: int
    may_forfeit: bool = False
    """False for the lobby's button, which must not forfeit a game that has just started."""


@dataclass(frozen=True)
class Decline:
    """Turn a challenge down."""

    player: int


@dataclass(frozen=True)
class RemovePlayer:
    player: int
    removed: int


@dataclass(frozen=True)
class Change:
    player: int
    option: str
    value: Value


@dataclass(frozen=True)
class PickColour:
    player: int
    colour: int


@dataclass(frozen=True)
class SeatComputer:
    """Adds a computer, or sets its level. Naming its number makes a double press harmless."""

    player: int
    computer: int
    level: Level


@dataclass(frozen=True)
class RemoveComputer:
    player: int
    computer: int


@dataclass(frozen=True)
class PlaceBet:
    """Adds to a bet on the same player. A bet on anybody else goes back first."""

    player: int
    on: int
    amount: int


@dataclass(frozen=True)
class MoveBet:
    player: int
    on: int


@dataclass(frozen=True)
class WithdrawBet:
    player: int


@dataclass(frozen=True)
class Start:
    player: int
    entropy: int
    away: Away = frozenset()


@dataclass(frozen=True)
class Ready:
    player: int
    entropy: int
    away: Away = frozenset()


@dataclass(frozen=True)
class Cancel:
    player: int


@dataclass(frozen=True)
class Play:
    player: int
    seat: int
    presses: int
    """The seat's count when the button was drawn."""
    press: Press


@dataclass(frozen=True)
class PlayTurn:
    """A computer plays all that is left of its turn."""

    seat: int
    presses: int
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class TakeHint:
    player: int
    first_game: bool = False
    """Their first of this kind. If it is practice, none of it then counts."""


@dataclass(frozen=True)
class Nudge:
    """Remind whoever is due, or call last bets."""

    put_off: float = 0
    """Seconds to wait instead, at an untimed table whose next player is still there."""


@dataclass(frozen=True)
class Claim:
    """At an untimed table, have whoever has been silent for too long forfeit."""

    player: int
    unproved: float = 0
    """The last seconds, which may yet turn out to have been an outage, and do not count."""
    wants_channel: bool = False
    """They are opening another table, and need not be playing at this one."""


@dataclass(frozen=True)
class TimeUp:
    """A deadline has passed. It is stale if none has, so a late timer touches nobody."""

    away: Away = frozenset()


@dataclass(frozen=True)
class GiveWay:
    """Somebody wants the channel."""


@dataclass(frozen=True)
class GiveTime:
    """The bot was down, or could not show the table, for this long."""

    seconds: float


@dataclass(frozen=True)
class CallOff:
    why: Why


@dataclass(frozen=True)
class Reseal:
    """The database was restored, so the secret may be known. Another takes over."""

    commitment: str


LobbyAction = (
    Join
    | Leave
    | Change
    | PickColour
    | SeatComputer
    | RemoveComputer
    | PlaceBet
    | Start
    | Ready
    | Cancel
    | Decline
    | RemovePlayer
    | MoveBet
    | WithdrawBet
)
Action = (
    LobbyAction
    | Play
    | PlayTurn
    | TakeHint
    | Nudge
    | Claim
    | TimeUp
    | GiveWay
    | GiveTime
    | CallOff
    | Reseal
)


def presser(action: Open | Action) -> int | None:
    """The person who did it, if a person did."""
    player: int = getattr(action, "player", 0)  # a computer's number is negative
    return None if player < 1 or (isinstance(action, Join) and action.arranged) else player
