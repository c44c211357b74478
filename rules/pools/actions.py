"""Everything that can be done to a pool. Names and fields are a stored format: its log."""

from dataclasses import dataclass

from rules.pools.state import Why
from rules.pools.terms import Terms, Waits


@dataclass(frozen=True)
class Open:
    """The first entry of every log."""

    number: int
    host: int
    terms: Terms
    commitment: str
    players: tuple[int, ...] = ()
    """Who is already in the night or the cup."""


@dataclass(frozen=True)
class Enter:
    """Makes an entry, or moves the player's whole entry to `on` and adds `amount` to it."""

    player: int
    on: int | None = None
    """An outcome or a guess. None keeps the one that they have."""
    amount: int = 0
    """It can be left out where the entry is fixed."""
    entropy: int = 0
    picks: str = ""
    """On a card: the changes to those that they have."""


@dataclass(frozen=True)
class Expect:
    """Says when the result is due."""

    player: int
    decided_at: float | None


@dataclass(frozen=True)
class Withdraw:
    player: int


@dataclass(frozen=True)
class Close:
    player: int
    entropy: int = 0
    moderator: bool = False
    erased_stake: bool = False
    """They have erased themselves, and may have had a stake under their old number."""


@dataclass(frozen=True)
class Cancel:
    player: int
    moderator: bool = False
    owner: bool = False
    erased_stake: bool = False


@dataclass(frozen=True)
class Settle:
    player: int
    answer: int
    """The winning outcome, or the true number."""
    moderator: bool = False
    owner: bool = False
    erased_stake: bool = False
    runners_up: tuple[int, ...] = ()
    """The outcomes that take the lesser prizes, in order."""


@dataclass(frozen=True)
class FillIn:
    """Changes a card's results. If that leaves none blank, it posts them."""

    player: int
    results: str
    moderator: bool = False
    owner: bool = False
    erased_stake: bool = False


@dataclass(frozen=True)
class Retract:
    """Withdraws the player's own result."""

    player: int


@dataclass(frozen=True)
class Agree:
    player: int
    posting: int = 0


@dataclass(frozen=True)
class Dispute:
    player: int
    posting: int = 0


@dataclass(frozen=True)
class KeepWaiting:
    player: int
    moderator: bool = False


@dataclass(frozen=True)
class Erase:
    """The player is erasing their data."""

    player: int


@dataclass(frozen=True)
class PlayersChanged:
    """Somebody joined or left the night or the cup. These are all who are in it now."""

    players: tuple[int, ...]


@dataclass(frozen=True)
class EventStarted:
    entropy: int = 0


@dataclass(frozen=True)
class EventFinished:
    winners: tuple[int, ...]
    total: int | None = None
    """The total of a night's winner, without play-offs."""


@dataclass(frozen=True)
class Nudge:
    """Call last bets."""

    early: bool = False
    """It shares the call of a pool that closes just before it."""


@dataclass(frozen=True)
class Remind:
    """Tell the host that the result is due."""


@dataclass(frozen=True)
class Warn:
    """Announce that it will be refunded for age."""


@dataclass(frozen=True)
class Adopt:
    """A pool that 1.1 opened comes under today's rules."""

    waits: Waits
    opened_at: float


@dataclass(frozen=True)
class TimeUp:
    """A deadline has passed. It is stale if none has."""


@dataclass(frozen=True)
class GiveTime:
    """The bot was down, or could not show the pool, for this long."""

    seconds: float


@dataclass(frozen=True)
class Reseal:
    """A new secret takes over, because the old one may be known. It is stale after the draw."""

    commitment: str


@dataclass(frozen=True)
class CallOff:
    why: Why


Post = Settle | FillIn | Cancel
Press = Enter | Withdraw | Expect | Close | Post | Retract | Agree | Dispute | KeepWaiting
News = PlayersChanged | EventStarted | EventFinished
Action = Press | News | Erase | Nudge | Remind | Warn | Adopt | TimeUp | GiveTime | Reseal | CallOff
