"""Asks Discord whether it is there, over its REST API and over each shard's gateway session.

An open socket proves nothing: it may be silent, or about to close at RESUME.
"""

import asyncio
import time

import aiohttp
import discord
from discord.ext import commands

from bot.client import discord_internals, pacing
from storage.due import Shards

_PATIENCE = 4
_LEAST_GAP = 2
"""Seconds between probes. Discord allows a gateway session 120 frames a minute."""
_NO_ANSWER = (discord.DiscordException, aiohttp.ClientError, OSError)


class DiscordProbe:
    """Make it before the bot connects."""

    def __init__(self, bot: commands.AutoShardedBot) -> None:
        self._bot = bot
        self._in_session: set[int] = set()
        self._next_at = 0.0
        self._asking: asyncio.Task[bool] | None = None
        bot.add_listener(self._session_began, "on_shard_connect")
        bot.add_listener(self._session_began, "on_shard_resumed")
        bot.add_listener(self._session_broke, "on_shard_disconnect")

    async def __call__(self, shards: Shards) -> Shards:
        await asyncio.sleep(max(0, self._next_at - time.monotonic()))
        self._next_at = time.monotonic() + _LEAST_GAP
        rest, *sessions = await asyncio.gather(
            self._rest_answers(), *map(self._gateway_answers, shards.ids)
        )
        answered = (n for n, gateway in zip(shards.ids, sessions, strict=True) if rest and gateway)
        return Shards(shards.total, tuple(answered))

    async def _session_began(self, shard: int) -> None:
        self._in_session.add(shard)

    async def _session_broke(self, shard: int) -> None:
        self._in_session.discard(shard)

    async def _rest_answers(self) -> bool:
        """A slow request is left to finish, and the next probe waits for it in place of another.

        If one were cancelled during a global 429, discord.py would never send a request again.
        """
        if self._asking is None or self._asking.done():
            self._asking = asyncio.create_task(self._ask())
        answered, _ = await asyncio.wait([self._asking], timeout=_PATIENCE)
        return any(asking.result() for asking in answered)

    async def _ask(self) -> bool:
        pacing.urgency.set(pacing.Urgency.ANSWER)
        try:
            await discord_internals.ping_rest(self._bot, _PATIENCE)
        except RuntimeError:
            if not self._bot.is_closed():  # and so is its session, before the next try
                raise
            return False
        except _NO_ANSWER:
            return False
        return True

    async def _gateway_answers(self, shard: int) -> bool:
        try:
            async with asyncio.timeout(_PATIENCE):
                answered = await discord_internals.ping_gateway(self._bot, shard)
        except _NO_ANSWER:
            return False
        return answered and shard in self._in_session
