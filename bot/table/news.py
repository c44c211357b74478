"""What other features hear of tables, inside the transaction that changes them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto

from rules.table import Phase, Table
from storage.database import Transaction
from storage.table.sitting import Sitting


class Happening(Enum):
    SEATS_CHANGED = auto()
    STARTED = auto()
    CLOSED = auto()
    """It has settled or been called off. Its tokens have moved, and any result is recorded."""


@dataclass(frozen=True)
class News:
    what: Happening
    server: int
    number: int
    sitting: Sitting | None
    """The table as it now stands. None if it was too damaged to read, and was written off."""


Listener = Callable[[Transaction, News], Awaitable[None]]
"""It hears of every table. If it raises, the change is undone, with all that it wrote."""


def happenings(before: Table, after: Table) -> list[Happening]:
    """In order. One action can both fill the last seat and start the game."""
    found = []
    if before.phase is Phase.LOBBY:
        if [seat.player for seat in before.seats] != [seat.player for seat in after.seats]:
            found.append(Happening.SEATS_CHANGED)
        if after.match:
            found.append(Happening.STARTED)
    if not after.is_running:
        found.append(Happening.CLOSED)
    return found
