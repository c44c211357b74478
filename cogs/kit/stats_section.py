"""How a feature gets its own section in `/stats`: its cog also inherits `StatsSection`."""

from typing import ClassVar

from storage.database import Transaction
from storage.players import Person


class StatsSection:
    place_in_stats: ClassVar[int] = 100
    """The lowest comes first."""

    async def stats_section(self, tx: Transaction, server: int, person: Person) -> str | None:
        """A bold heading and a few lines, in the current voice. None if there is nothing to say."""
        raise NotImplementedError
