"""A table at one moment. These fields are a stored format: add to them, with defaults.

A player is a number within one server, never a Discord id. Computers' numbers are negative.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.games.coach import Level
from rules.games.game import Move, Position, Rules, Setting, Tally
from rules.games.match import Match
from rules.pots import Bet
from rules.refusal import Refusal
from rules.table.terms import HINTS, Terms
from rules.text.messages import msg


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    SETTLED = "settled"
    CALLED_OFF = "called-off"


class Why(StrEnum):
    """Why a table was called off."""

    CANCELLED = "cancelled"
    EMPTY = "empty"
    EXPIRED = "expired"
    TOO_FEW = "too-few"
    NOBODY_PLAYED = "nobody-played"
    IDLE = "idle"
    MODERATOR = "moderator"
    UNREACHABLE = "unreachable"
    FAULT = "fault"
    DECLINED = "declined"
    LAPSED = "lapsed"
    """A reserved seat was not taken in time. `Table.absent` says whose."""
    NOT_NEEDED = "not-needed"
    """Whatever reserved its seats no longer needs the game."""
    NOT_READY = "not-ready"
    GAVE_WAY = "gave-way"
    """An idle lobby's channel was wanted for another table."""


@dataclass(frozen=True)
class Seat:
    player: int
    colour: int = 0
    entropy: int = 0
    """The id of the interaction that took the seat, for the salt."""
    level: Level | None = None
    """Set for a computer."""
    presses: int = 0
    """Goes up whenever this seat's buttons go stale."""
    deadline: float | None = None
    """When a person times out, or a computer moves."""
    begun: bool = False
    """Whether they have pressed anything in this turn."""
    missed: int = 0
    """Turns in a row that ended by the clock."""
    idled: bool = False
    """Whether they were the last person playing, and left the game idle until it closed."""
    awaited_until: float | None = None
    """At a fixture that asked for them: their timer does not run before this, unless they press."""


@dataclass(frozen=True)
class WholeTurn:
    seat: int
    moves: tuple[Move, ...]
    follows: Position | None = field(default=None, compare=False)
    """In a game with busts: as the last person left it, so that they can still read why.

    It is only shown, and tables from before it was kept must still equal their replays.
    """


@dataclass(frozen=True)
class Result:
    places: tuple[int, ...]
    prizes: tuple[int, ...]
    """By seat."""
    bets_paid: tuple[int, ...]
    """By bet."""


@dataclass(frozen=True)
class Table:
    number: int
    terms: Terms
    commitment: str
    active_at: float
    """The last newcomer to the lobby, and then the last move."""
    version: int = 0
    phase: Phase = Phase.LOBBY
    seats: tuple[Seat, ...] = ()
    bets: tuple[Bet, ...] = ()
    visitors: frozenset[int] = frozenset()
    """Everyone who has ever sat down, computers included."""
    match: Match | None = None
    nudge_at: float | None = None
    touched: bool = False
    """Whether any person has made a move."""
    hinted: bool = False
    result: Result | None = None
    why: Why | None = None
    stood: Tally | None = None
    """A lone person's tally when they left or took their first hint. Nothing later counts."""
    removed: frozenset[int] = frozenset()
    """The people whom the host has sent away. They cannot sit down again."""
    whole_turn: WholeTurn | None = None
    """What a computer has just played in one go. The next move clears it."""
    asked: frozenset[int] = frozenset()
    """The people who were not there for the start, and have still to press Ready."""
    ready_by: float | None = None
    """When they lose their seats. At a fixture they never do."""
    called: frozenset[int] = frozenset()
    """In a pub night's first round: the people who were not there for its start."""
    host_called: bool = False
    """Whether a guest has found the host alone and away, which is news only once."""

    @property
    def is_running(self) -> bool:
        return self.phase in (Phase.LOBBY, Phase.PLAYING)

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat.player for seat in self.seats if not seat.level)

    @property
    def computers(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.level)

    @property
    def host(self) -> int | None:
        """Whoever has sat longest. A scheduled night has none, and nor has a fixture."""
        return self.people[0] if self.people and not self.runs_itself else None

    @property
    def runs_itself(self) -> bool:
        kept = self.terms.reservation
        return kept.challenger is None if kept else self.terms.starts_at is not None

    @property
    def reserved(self) -> tuple[int, ...]:
        """The only people who may sit here, or nobody if anybody may."""
        return self.terms.reservation.players if self.terms.reservation else ()

    @property
    def absent(self) -> tuple[int, ...]:
        """The people whose reserved seats are empty."""
        return tuple(player for player in self.reserved if self.seat_of(player) is None)

    @property
    def runners(self) -> tuple[int, ...]:
        """Whoever can be backed: everyone who has a seat, taken or reserved."""
        return (*(seat.player for seat in self.seats), *self.absent)

    @property
    def offers_rematch(self) -> bool:
        kept = self.terms.reservation
        return kept is None or (kept.rematch and self.why is not Why.DECLINED)

    @property
    def ante(self) -> int:
        """What each seat has in the pot: starting alone gives it back."""
        return 0 if self.match and len(self.seats) == 1 else self.terms.ante

    @property
    def pot(self) -> int:
        return self.ante * len(self.seats)

    @property
    def house_stake(self) -> int:
        return self.ante * len(self.computers)

    @property
    def setting(self) -> Setting:
        kept = self.terms.reservation
        one_winner = self.terms.for_the_box or self.house_stake or (kept and kept.one_winner)
        return Setting(self.terms.night, bool(one_winner))

    @property
    def rules(self) -> Rules:
        return self.terms.rules_for(self.setting)

    @property
    def allows_hints(self) -> bool:
        asked = HINTS.of(self.terms.chosen)
        if self.house_stake or asked == "off":
            return False
        return asked == "on" or self.is_practice

    @property
    def is_practice(self) -> bool:
        """Whether nothing is staked, and no other person plays."""
        return not (self.ante or self.bets or len(self.people) > 1)

    @property
    def would_be_scored(self) -> bool:
        """Whether one person plays here and has rolled, so that stopping now is scored."""
        if not (self.terms.tuning.scores_as_it_stands and self.match and len(self.people) == 1):
            return False
        return self.match.thrown[self.own_seat(self.people[0])] > 0

    @property
    def game_on(self) -> Match:
        if self.match is None:
            raise Refusal(msg("This game has not started."), code="not-started")
        return self.match

    @property
    def winners(self) -> tuple[int, ...]:
        places = self.result.places if self.result else ()
        return tuple(self.seats[seat].player for seat, place in enumerate(places) if place == 1)

    @property
    def involved(self) -> frozenset[int]:
        """The people who sit here or have a bet here."""
        return frozenset(self.people) | {bet.punter for bet in self.bets}

    def seat_of(self, player: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player == player), None)

    def own_seat(self, player: int) -> int:
        seat = self.seat_of(player)
        if seat is None:
            raise Refusal(msg("You are not sitting at this table."), code="not-seated")
        return seat

    def ran_out_of_time(self, seat: int) -> bool:
        """Whether the clock has put them out of the game."""
        own = self.seats[seat]
        return own.idled or own.missed >= self.terms.tuning.misses_to_forfeit

    def bet_of(self, player: int) -> int:
        return sum(bet.amount for bet in self.bets if bet.punter == player)

    def stake_of(self, player: int) -> int:
        ante = 0 if self.seat_of(player) is None else self.ante
        return ante + self.bet_of(player)
