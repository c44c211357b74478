"""What every feature needs: the database, the time, secrets, and a turn to write for somebody."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from bot import commits, limits, reach
from bot.contests.registry import Contests
from bot.visitor import Place, Visitor
from storage import players
from storage.database import Database, Transaction
from storage.players import Person


class Context:
    """Make one with `bot.kinds.new_context`, which registers every kind of contest."""

    def __init__(
        self, database: Database, now: Callable[[], float], new_secret: Callable[[], bytes]
    ) -> None:
        self.database, self.now, self.new_secret = database, now, new_secret
        self.contests = Contests()
        self.can_reach: Callable[[Place], Awaitable[bool]] = reach.as_it_seems
        self.writers = limits.Queue()

    @asynccontextmanager
    async def queuing(self, server: int, *, acts: bool = True) -> AsyncIterator[None]:
        """Around a write on a user's behalf. It is refused if it is a repeat, or too many wait.

        `acts` is false where the write is not what they asked for, and only prepares for it.
        """
        with self.writers.place(server):
            async with commits.refusing_repeats(self.database):
                yield
        if acts:
            commits.note()

    @asynccontextmanager
    async def serving(self, server: int, *, acts: bool = True) -> AsyncIterator[Transaction]:
        """A write on a user's behalf, which counts once."""
        async with self.queuing(server, acts=acts), self.database.write(server) as tx:
            yield tx
            if acts:
                await commits.leave_receipt(tx, commits.uncounted())

    async def enrol(self, tx: Transaction, visitor: Visitor) -> Person:
        return await players.enrol(tx, visitor.server, visitor.user_id, visitor.name, self.now())
