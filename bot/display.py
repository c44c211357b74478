"""What the clock asks of whoever draws the tables, and what it remembers of the drawing."""

from typing import Protocol

from storage import agenda
from storage.database import NO_SERVER, Database
from storage.sitting import Sitting


class CannotShow(Exception):
    """Discord would not take the table's message. It may later."""


class ChannelGone(CannotShow):
    """It never will."""


class Display(Protocol):
    """Both raise CannotShow."""

    async def redraw(self, sitting: Sitting) -> None:
        """Bring the message up to this version, or a later one."""

    async def nudge(self, sitting: Sitting) -> None:
        """Post the table afresh, and ping whoever has not begun their turn."""


class ShownLog:
    """Collects what has been drawn, to be stored in batches: a move then costs one commit.

    If a crash loses a batch, its tables are only drawn once more.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[tuple[int, int], agenda.Shown] = {}

    def add(self, shown: agenda.Shown) -> None:
        self._unsaved[shown.server, shown.number] = shown

    async def save(self) -> None:
        if not self._unsaved:
            return
        async with self._database.write(NO_SERVER) as tx:
            batch, self._unsaved = self._unsaved, {}
            await agenda.note_shown(tx, [batch[key] for key in sorted(batch)])
