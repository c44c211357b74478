"""What keeps browsing out of the way of play."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.client import PubBot
from bot.limits import Busy, Throttle
from bot.visitor import Visitor
from cogs.base import PubCog
from cogs.table.painter import Painter
from storage.database import Transaction

PAGES_A_MINUTE = 300
MOST_WAITING = 100


class RecordsCog(PubCog):
    def __init__(self, bot: PubBot, painter: Painter) -> None:
        super().__init__(bot, painter)
        self._pages = Throttle("turn a page", PAGES_A_MINUTE, bot.now)
        self._turn = asyncio.Lock()
        self._waiting = 0

    @asynccontextmanager
    async def reading(self, visitor: Visitor) -> AsyncIterator[Transaction]:
        """A cog reads for one visitor at a time, so a crowd never takes every connection."""
        self._pages.spend(visitor.user_id)
        if self._waiting >= MOST_WAITING:
            raise Busy
        self._waiting += 1
        try:
            async with self._turn, self.database.read() as tx:
                yield tx
        finally:
            self._waiting -= 1
