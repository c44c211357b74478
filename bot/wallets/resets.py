"""Keeps a server's members away while its reset is under way, so that none sees half of it."""

from collections import Counter

from bot.action_log import Done
from bot.due.clock import NotYet
from bot.limits import Busy
from bot.pubbot import PubBot
from bot.visitor import Visitor
from bot.wallets import fresh_starts
from storage.due import outbox
from storage.wallets import set_balances
from storage.wallets.set_balances import FinishReset


class Resets:
    """The database says whether one is under way. Only servers that may have one need ask it."""

    def __init__(self, bot: PubBot) -> None:
        self._context = bot.context
        self._begun: set[int] = set()
        self._in_hand = Counter[int]()
        bot.outbox.register(FinishReset, self._finish)
        bot.doormen.append(self._keep_out)

    async def recall(self) -> None:
        """Before the first interaction, in case the bot was stopped in the middle of one."""
        async with self._context.database.read() as tx:
            self._begun |= await outbox.servers_awaiting(tx, FinishReset)

    async def reset(self, moderator: Visitor, number: int, amount: int) -> Done:
        server = moderator.server
        self._begun.add(server)
        self._in_hand[server] += 1
        try:
            done = await fresh_starts.reset(self._context, moderator, number, amount)
        finally:
            self._in_hand -= Counter([server])
        self._begun.discard(server)
        return done

    async def _keep_out(self, server: int) -> None:
        if server in self._begun:
            async with self._context.database.read() as tx:
                if await set_balances.under_way(tx, server):
                    raise Busy

    async def _finish(self, act: FinishReset, waiting: outbox.Waiting) -> None:
        if waiting.server in self._in_hand:
            raise NotYet  # Two at once would keep other servers waiting twice as long.
        await fresh_starts.finish_reset(self._context, waiting.server, act)
        self._begun.discard(waiting.server)
