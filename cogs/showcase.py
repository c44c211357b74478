"""Where a feature gets a section of `/stats`."""

from typing import Protocol, runtime_checkable

from storage.database import Transaction
from storage.players import Person


@runtime_checkable
class StatsSection(Protocol):
    """`/stats` asks every cog that has this method, in the order in which they were added."""

    async def stats_section(self, tx: Transaction, server: int, person: Person) -> str | None:
        """A bold heading and a few lines, in the current voice. None if there is nothing to say."""
