"""A pool at one moment. These fields are a stored format: add to them, with defaults.

No dictionary here is changed in place, and a `Stake` that an action leaves alone stays the same
object, so finding what changed among thousands is quick.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Protocol

from rules.pools.terms import Kind, Terms, Waits
from rules.refusal import Refusal
from rules.text.messages import msg


class Over(Refusal):
    code = "pool-over"

    def __init__(self) -> None:
        super().__init__(msg("This pool is over."))


class Phase(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    """It takes no more entries, and waits for its result."""
    SETTLED = "settled"
    REFUNDED = "refunded"


class Why(StrEnum):
    """Why every stake came back."""

    CANCELLED = "cancelled"
    MODERATOR = "moderator"
    TOO_FEW = "too-few"
    NOBODY_WON = "nobody-won"
    """Nobody backed the winner."""
    UNSETTLED = "unsettled"
    EVENT_CALLED_OFF = "event-called-off"
    NO_WINNER = "no-winner"
    UNREACHABLE = "unreachable"
    FAULT = "fault"


@dataclass(frozen=True)
class Stake:
    """One person's entry."""

    order: int
    """The pool's version when it was made. Adding to it or moving it keeps its turn."""
    amount: int
    on: int | None = None
    """An outcome, or a guess. A sweepstake deals its outcomes later."""
    entropy: int = 0
    """The id of the interaction that made it, for a sweepstake's salt."""
    given_up: bool = False
    """Its owner was erased after the close, so whatever it returns goes to the house."""
    picks: str = ""
    """On a card, in the signs of `card`. A free card's entries have these and no amount."""


@dataclass(frozen=True)
class Draw:
    """A sweepstake's deal. It stays as it fell, whoever drops out afterwards."""

    salt: str
    entrants: tuple[int, ...]
    outcomes: tuple[int, ...]
    holders: tuple[int, ...]
    """By outcome."""

    def held_by(self, player: int) -> tuple[int, ...]:
        dealt = zip(self.outcomes, self.holders, strict=True)
        return tuple(outcome for outcome, holder in dealt if holder == player)


@dataclass(frozen=True)
class Verdict:
    """The result by which a pool ended."""

    answers: tuple[int, ...]
    """The winning outcomes, the one true number, or a card's results."""
    by: int | None = None
    """Who posted it. Nobody does for a night or a cup."""
    # Only `format_2` sets the rest. It kept a result here while it waited.
    pays_at: float | None = None
    awaited: frozenset[int] = frozenset()
    disputed_by: int | None = None


class Poster(StrEnum):
    """As whom somebody posts a result."""

    HOST = "host"
    ENTRANT = "entrant"
    MODERATOR = "moderator"
    OWNER = "owner"
    """Of the server, with a stake."""
    STAKED_MODERATOR = "staked-moderator"

    @property
    def rules(self) -> bool:
        """A ruling cannot be disputed."""
        return self not in (Poster.HOST, Poster.ENTRANT)

    @property
    def rules_with_a_stake(self) -> bool:
        return self in (Poster.OWNER, Poster.STAKED_MODERATOR)


@dataclass(frozen=True)
class Posting:
    """A result that is waiting."""

    answers: tuple[int, ...]
    """With none, every stake would come back."""
    by: int
    role: Poster
    number: int = 0
    """Its buttons carry this, so that nobody agrees to a result that they have not seen."""
    wait: float = 0
    pays_at: float = 0
    agreed: frozenset[int] = frozenset()
    doubted: frozenset[int] = frozenset()
    """Those who have disputed it, even if they have agreed since."""


@dataclass(frozen=True)
class Hearing:
    """All that happens between the close and the payout."""

    claim: Posting | None = None
    """The host's, or an entrant's."""
    ruling: Posting | None = None
    """It sets the claim and any dispute aside."""
    postings: int = 0
    changed_by: tuple[int, ...] = ()
    """The poster, for each correction or withdrawal."""
    disputers: tuple[int, ...] = ()
    disputed_at: float = 0
    """Since when the latest claim has been in dispute."""
    put_off: float = 0
    """Seconds added to the time before a refund for age."""
    warned: bool = False
    extensions: int = 0

    @property
    def posted(self) -> Posting | None:
        return self.ruling or self.claim

    @property
    def disputed(self) -> bool:
        return bool(self.disputers) and self.ruling is None

    @property
    def pays_at(self) -> float | None:
        return self.posted.pays_at if self.posted and not self.disputed else None

    def showing(self, posted: Posting) -> "Hearing":
        return replace(self, ruling=posted) if posted.role.rules else replace(self, claim=posted)


class Official(Protocol):
    """An action that may be a moderator's."""

    @property
    def player(self) -> int: ...
    @property
    def moderator(self) -> bool: ...
    @property
    def erased_stake(self) -> bool: ...


@dataclass(frozen=True)
class Pool:
    number: int
    host: int
    terms: Terms
    commitment: str
    version: int = 0
    phase: Phase = Phase.OPEN
    stakes: dict[int, Stake] = field(default_factory=dict)
    """By player, earliest first."""
    former: frozenset[int] = frozenset()
    """Those who have entered, but have no entry now."""
    players: tuple[int, ...] = ()
    """Who is in the night or the cup."""
    started: bool = False
    """Whether the night or the cup has."""
    nudge_at: float | None = None
    closed_at: float | None = None
    time_given: float = 0
    """How long the bot has been away since the close."""
    draw: Draw | None = None
    verdict: Verdict | None = None
    paid: dict[int, int] = field(default_factory=dict)
    """What each winner got, their own stake included."""
    why: Why | None = None
    hearing: Hearing = Hearing()
    results: str = ""
    """Those of a card that have been filled in. The last is never here, since it posts them all."""
    reminded: bool = False
    """Whether the host has been told that the result is due."""

    def with_hearing(self, **changes: Any) -> "Pool":
        return replace(self, hearing=replace(self.hearing, **changes))

    @property
    def waits(self) -> Waits:
        assert self.terms.waits, "a pool from 1.1 must first adopt today's rules"
        return self.terms.waits

    @property
    def is_running(self) -> bool:
        """Whether it still holds its stakes."""
        return self.phase in (Phase.OPEN, Phase.CLOSED)

    @property
    def outcomes(self) -> tuple[int, ...]:
        if self.terms.kind is Kind.CLOSEST:
            return ()
        return self.players if self.terms.event else tuple(range(1, len(self.terms.outcomes) + 1))

    @property
    def total(self) -> int:
        return sum(stake.amount for stake in self.stakes.values())

    @property
    def disputed(self) -> bool:
        return self.hearing.disputed

    @property
    def is_untouched(self) -> bool:
        """Whether it is open, and nobody has ever entered."""
        return self.phase is Phase.OPEN and not (self.stakes or self.former)

    @property
    def host_is_bound(self) -> bool:
        """Whether the host can no longer move, withdraw, or cancel before the close."""
        return self.has_entered(self.host) and len(self.stakes) + len(self.former) > 1

    def has_entered(self, player: int) -> bool:
        """Whoever has ever entered counts as having a stake."""
        return player in self.stakes or player in self.former

    def is_impartial(self, player: int) -> bool:
        return not self.has_entered(player) and player not in self.players

    def is_for_a_moderator(self, action: Official) -> bool:
        """Whether it comes from a moderator with no stake."""
        return action.moderator and not action.erased_stake and self.is_impartial(action.player)

    def stake_of(self, player: int) -> int:
        return self.stakes[player].amount if player in self.stakes else 0

    def guesses_seen_by(self, viewer: int | None) -> dict[int, int]:
        """By player. Until the close, people see only their own, and the public sees none."""
        return {
            player: stake.on
            for player, stake in self.stakes.items()
            if self.terms.kind is Kind.CLOSEST
            and stake.on is not None
            and (self.closed_at is not None or player == viewer)
        }
