"""Asks now and then whether the players at the top of the boards are still in the server."""

from functools import partial

from bot.leaderboards import roll_call
from cogs.kit.base import PubCog
from storage.leaderboards import roll_calls


class RollCall(PubCog):
    async def cog_load(self) -> None:
        self.bot.clock.register(roll_calls.DUE, partial(roll_call.attend, self.bot))
