"""A cup at one moment. These fields are a stored format: add to them, with defaults."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.cups.terms import Terms


class Phase(StrEnum):
    ENTRIES = "entries"
    PLAYING = "playing"
    SETTLED = "settled"
    CALLED_OFF = "called-off"


class Why(StrEnum):
    """Why a cup was called off."""

    CANCELLED = "cancelled"
    MODERATOR = "moderator"
    EXPIRED = "expired"
    TOO_FEW = "too-few"
    NOBODY_PLAYED = "nobody-played"
    """Nobody who sat down to a match is left to take a prize."""
    UNPLAYABLE = "unplayable"
    """One match's tables were called off again and again."""
    UNREACHABLE = "unreachable"
    FAULT = "fault"
    WRONG_CHANNEL = "wrong-channel"
    """The server no longer allows games in its channel."""


class Stage(StrEnum):
    AHEAD = "ahead"
    """A match that leads to it is undecided."""
    QUEUED = "queued"
    """It needs a table, and no wait is running."""
    SEATING = "seating"
    PLAYING = "playing"
    DECIDED = "decided"


class Ending(StrEnum):
    """How a match was decided. All but `won` can leave it with no winner."""

    WON = "won"
    BYE = "bye"
    NO_SHOW = "no-show"
    LEFT = "left"
    NOBODY_PLAYED = "nobody-played"


@dataclass(frozen=True)
class Entrant:
    player: int
    entropy: int = 0
    """The id of the interaction that joined, for the salt."""


@dataclass(frozen=True)
class Game:
    """A game that counted toward a match's score."""

    table: int
    winner: int


@dataclass(frozen=True)
class Match:
    number: int
    """From 0, down each round in turn, so the final is last."""
    round: int
    """From 1."""
    players: tuple[int | None, int | None] = (None, None)
    """The upper and the lower line of the bracket."""
    stage: Stage = Stage.AHEAD
    table: int | None = None
    """Its open table."""
    seated: frozenset[int] = frozenset()
    """Who has sat down. They keep their seats from one table to the next."""
    games: tuple[Game, ...] = ()
    replays: int = 0
    """How many of its tables in a row have been called off."""
    contested: bool = False
    """Whether any game of it was more than a walkover."""
    winner: int | None = None
    ending: Ending | None = None

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(player for player in self.players if player is not None)

    def wins(self, player: int) -> int:
        return sum(game.winner == player for game in self.games)


@dataclass(frozen=True)
class Cup:
    number: int
    host: int
    terms: Terms
    commitment: str
    closes_at: float
    """When it starts by itself, or is given up for not having started."""
    version: int = 0
    phase: Phase = Phase.ENTRIES
    entrants: tuple[Entrant, ...] = ()
    """Whoever has paid the ante. Nobody is taken off after the draw."""
    salt: str = ""
    seeds: tuple[int, ...] = ()
    """The players, best first."""
    matches: tuple[Match, ...] = ()
    sat: frozenset[int] = frozenset()
    """Everyone who has sat down to a match."""
    gone: frozenset[int] = frozenset()
    """Those who left, were barred or were erased after the draw."""
    erased: frozenset[int] = frozenset()
    """Those of them whose ante, if it comes back, goes to the house."""
    prizes: dict[int, int] = field(default_factory=dict)
    why: Why | None = None

    @property
    def is_running(self) -> bool:
        return self.phase in (Phase.ENTRIES, Phase.PLAYING)

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(entrant.player for entrant in self.entrants)

    def involves(self, player: int) -> bool:
        return player == self.host or player in self.players

    @property
    def pot(self) -> int:
        return self.terms.ante * len(self.entrants)

    @property
    def rounds(self) -> int:
        return len(self.matches).bit_length()

    @property
    def queue(self) -> tuple[Match, ...]:
        """The matches that need a table. Those that have begun go first, then the earliest."""
        queued = (
            match for match in self.matches if match.stage is Stage.QUEUED and self.is_running
        )
        return tuple(sorted(queued, key=lambda match: not match.seated))

    @property
    def champion(self) -> int | None:
        """Nobody wins a cup by byes alone."""
        winner = self.matches[-1].winner if self.phase is Phase.SETTLED else None
        return winner if winner in self.sat else None

    @property
    def counts(self) -> bool:
        """Whether its final was played, which the Cups board and badges ask."""
        return self.champion is not None and self.matches[-1].contested

    def stake_of(self, player: int) -> int:
        return self.terms.ante if player in self.players else 0

    def match_at(self, table: int) -> Match | None:
        return next((match for match in self.matches if match.table == table), None)

    def next_match(self, player: int) -> Match | None:
        """The match that they are in or waiting for. There is none once they are out."""
        if not self.is_running or player in self.gone:
            return None
        undecided = (match for match in self.matches if match.stage is not Stage.DECIDED)
        return next((match for match in undecided if player in match.players), None)

    def feeders(self, match: Match) -> tuple[Match, ...]:
        """The two matches whose winners meet in this one. The first round has none."""
        upper = 2 * match.number - len(self.matches) - 1
        return self.matches[upper : upper + 2] if match.round > 1 else ()
