"""What can change a server's boards. `storage.followers` passes each on in its transaction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.cups import Cup
from storage.leaderboards.careers import Career
from storage.leaderboards.credit import Credit
from storage.leaderboards.result import Result
from storage.table.sitting import Sitting


@dataclass(frozen=True)
class Change:
    server: int
    now: float


@dataclass(frozen=True)
class Settled(Change):
    """The boards and careers already count it. The results include those of erased players."""

    sitting: Sitting
    results: Sequence[Result]
    careers: Mapping[int, Career]
    """Of those who have not been erased."""


@dataclass(frozen=True)
class Credited(Change):
    credits: Sequence[Credit]


@dataclass(frozen=True)
class CreditsTakenBack(Change):
    pass


@dataclass(frozen=True)
class CupWon(Change):
    """Only for a cup whose final was played. The Cups board already counts it."""

    player: int
    cup: Cup


@dataclass(frozen=True)
class Hidden(Change):
    """They have been barred, or have left the server."""

    player: int


@dataclass(frozen=True)
class Shown(Change):
    player: int


@dataclass(frozen=True)
class Renamed(Change):
    player: int


@dataclass(frozen=True)
class Erased(Change):
    player: int


@dataclass(frozen=True)
class SeasonOver(Change):
    number: int
