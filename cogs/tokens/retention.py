"""Notices the bot leaving and rejoining servers, whose data is deleted some time after."""

import discord
from discord.ext import commands

from bot import privacy
from bot.client import PubBot
from cogs.base import PubCog
from cogs.table.painter import Painter
from storage.agenda import Shards


class Retention(PubCog):
    def __init__(self, bot: PubBot, painter: Painter) -> None:
        super().__init__(bot, painter)
        # discord.py's cache keeps a server that was left between one session and the next.
        self._announced: dict[int, set[int]] = {}
        self._ready: set[int] = set()
        self._uncounted: set[int] = set()
        bot.clock.chores.append(self._purge)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self._announced[shard] = set()
        self._ready.discard(shard)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._ready.add(shard)
        self._uncounted.add(shard)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._announced[guild.shard_id].add(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._announced[guild.shard_id].add(guild.id)
        await privacy.note_returned(self.landlord, guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._announced[guild.shard_id].discard(guild.id)
        await privacy.note_removed(self.landlord, guild.id)

    def _is_in(self, server: int) -> bool:
        """A server that is having an outage has not removed the bot."""
        guild = self.bot.get_guild(server)
        return guild is not None and (
            guild.unavailable or server in self._announced[guild.shard_id]
        )

    async def _purge(self, shards: Shards) -> None:
        """Not before a shard is ready: a server may have come back while it was down."""
        ready = tuple(shard for shard in shards.ids if shard in self._ready)
        for shard in self._uncounted.intersection(ready):
            await privacy.call_roll(self.landlord, Shards(shards.total, (shard,)), self._is_in)
            self._uncounted.discard(shard)
        await privacy.purge(self.landlord, Shards(shards.total, ready), self._is_in)
