"""Notices deleted messages, channels and servers, so that no stake is stranded."""

from collections.abc import Iterable

import discord
from discord.ext import commands

from cogs.kit.base import PubCog
from rules.pubs import is_chat
from storage.due import Shards
from storage.due.live_messages import Located
from storage.servers import removals


class DeletionListener(PubCog):
    async def cog_load(self) -> None:
        self._redraws = self.bot.redraws
        self._returned: set[int] = set()
        self.bot.clock.chores.append(self._look_round)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if event.guild_id:
            await self._redraws.deleted(event.guild_id, event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if event.guild_id:
            await self._redraws.deleted(event.guild_id, event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_deleted(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_deleted(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for found in await self._redraws.open_in(guild.id):
            await self._redraws.give_up(found.key)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._returned.add(shard)

    async def _look_round(self, shards: Shards) -> None:
        """Whatever went while a shard was down sent no event. A chore, so that it is retried."""
        for shard in self._returned.intersection(shards.ids):
            await self._look_for(await self._redraws.open_on(Shards(shards.total, (shard,))))
            self._returned.discard(shard)

    async def _channel_deleted(self, server: int, deleted: int) -> None:
        everything = await self._redraws.open_in(server)
        for found in everything:
            if found.channel == deleted:
                await self._redraws.give_up(found.key)
        # A channel's threads go with it.
        await self._look_for(found for found in everything if found.channel != deleted)

    async def _look_for(self, everything: Iterable[Located]) -> None:
        for key, channel, _ in everything:
            if is_chat(key.server):  # Discord never says what has become of one
                continue
            guild = self.bot.get_guild(key.server)
            if guild is None and not await self._has_only_commands(key.server):
                await self._redraws.give_up(key)
            elif guild is None or not (guild.unavailable or guild.get_channel_or_thread(channel)):
                # It may only be an archived thread, or out of reach. The redraw will tell.
                await self._redraws.ask_for(key)

    async def _has_only_commands(self, server: int) -> bool:
        async with self.database.read() as tx:
            return await removals.has_only_commands(tx, server)
