"""Has each pool counted on the leaderboards, just after it pays."""

from bot.pools.kind import Pools
from cogs.kit.base import PubCog
from storage.pools.counting import CountPool


class PoolCounting(PubCog):
    async def cog_load(self) -> None:
        self.bot.outbox.register(CountPool, self.context.contests.of(Pools).count)
