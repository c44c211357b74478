"""Remembers the parents of threads, which discord.py forgets once they are archived."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.client.threads import KnownParents
from bot.client.undelivered import UNDELIVERED
from bot.pubbot import PubBot
from storage.database import StorageError
from storage.due import Shards

_LOOKS_A_HEARTBEAT = 20


def public_parent(channel: object) -> int | None:
    """Of a public thread. Whoever can see a private one's parent need not be in the thread."""
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return channel.parent_id
    return None


class ThreadParents(commands.Cog):
    def __init__(self, bot: PubBot) -> None:
        self._bot = bot
        self._known = KnownParents(bot.database)
        self._to_load: set[int] = set()
        self._to_ask_for: set[int] = set()
        bot.onlookers.append(self._note_parent)
        bot.clock.chores.append(self._catch_up)

    def parent_of(self, thread: int) -> int | None:
        return self._known.of(thread) or public_parent(self._bot.get_channel(thread))

    def is_noted(self, thread: int) -> bool:
        """Whether the database knows its parent, and so judges its games by that."""
        return self._known.of(thread) is not None

    async def _note_parent(self, interaction: discord.Interaction) -> None:
        server, channel = interaction.guild_id, interaction.channel
        parent = public_parent(channel)
        if server and channel and parent and not self._known.of(channel.id):
            with suppress(StorageError):  # the next interaction there tries again
                await self._known.note(server, channel.id, parent)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._to_load.add(shard)

    async def _catch_up(self, shards: Shards) -> None:
        if ready := self._to_load.intersection(shards.ids):
            await self._known.load(Shards(shards.total, tuple(ready)))
            self._to_load -= ready
            self._to_ask_for |= ready
        asking = self._to_ask_for.intersection(shards.ids)
        if asking and not await self._ask_about_some(Shards(shards.total, tuple(asking))):
            self._to_ask_for -= asking

    async def _ask_about_some(self, shards: Shards) -> bool:
        """Older versions stored only a channel's id. False once no such channel is left."""
        unknown = await self._known.to_ask_about(shards, _LOOKS_A_HEARTBEAT)
        for server, channel in unknown:
            with suppress(*UNDELIVERED):  # it is asked about again
                if parent := public_parent(await self._look_up(server, channel)):
                    await self._known.note(server, channel, parent)
                else:
                    await self._known.note_none(server, channel)
        return bool(unknown)

    async def _look_up(self, server: int, channel: int) -> object:
        if (guild := self._bot.get_guild(server)) is None:
            return None
        try:
            return guild.get_channel_or_thread(channel) or await self._bot.fetch_channel(channel)
        except (discord.NotFound, discord.Forbidden):
            return None
