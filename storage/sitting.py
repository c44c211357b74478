"""A table as it stands in a channel: all that is needed to run it and to draw it."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.dice import DerivedDice
from rules.table import Table
from storage.badges.rows import Earned
from storage.players import Person
from storage.servers import ServerSettings
from storage.standings.result import Result


@dataclass(frozen=True)
class Sitting:
    server: int
    channel: int
    table: Table
    dice: DerivedDice
    """Holds the secret, which nobody may see before the table has settled."""
    people: Mapping[int, Person]
    settings: ServerSettings
    can_attach: bool = True
    message: int | None = None
    rematch: int | None = None
    owed: float = 0
    """Seconds to give back to the players before anything else happens."""
    lags: bool = True
    """Whether the message may be behind the table."""
    failed_redraws: int = 0
    earlier_tonight: tuple[Table, ...] = ()
    """For a pub night that has settled: the games before it."""
    results: tuple[Result, ...] = ()
    """For a table that has settled: how it was counted."""
    new_badges: tuple[Earned, ...] = ()

    @property
    def number(self) -> int:
        return self.table.number

    @property
    def version(self) -> int:
        return self.table.version

    def person_of(self, user_id: int) -> Person | None:
        return next((person for person in self.people.values() if person.user_id == user_id), None)
