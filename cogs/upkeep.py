"""Notices deleted messages, channels and servers, so that no stake is stranded."""

from collections.abc import Iterable

import discord
from discord.ext import commands

from cogs.base import PubCog
from rules.table import Why
from storage import agenda, tables
from storage.agenda import Shards


class Upkeep(PubCog):
    async def cog_load(self) -> None:
        self._returned: set[int] = set()
        self.bot.clock.chores.append(self._look_round)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._messages_deleted(event.guild_id, event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._messages_deleted(event.guild_id, event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_deleted(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_deleted(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        async with self.database.read() as tx:
            numbers = await tables.open_channels(tx, guild.id)
        for number in numbers:
            await self._call_off(guild.id, number)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._returned.add(shard)

    async def _look_round(self, shards: Shards) -> None:
        """Whatever went while a shard was down sent no event. A chore, so that it is retried."""
        for shard in self._returned.intersection(shards.ids):
            async with self.database.read() as tx:
                found = await agenda.open_tables(tx, Shards(shards.total, (shard,)))
            await self._look_for(found)
            self._returned.discard(shard)

    async def _messages_deleted(self, server: int | None, channel: int, ids: set[int]) -> None:
        if server is None:
            return
        async with self.database.read() as tx:
            number, message = await tables.message_in(tx, server, channel)
        if message and message in ids:
            await self.bot.shown.save()  # or the note of its last drawing would undo this one
            async with self.database.write(server) as tx:
                await agenda.note_deleted(tx, server, number, message)
                await agenda.note_unseen(tx, server, number, self.bot.now())

    async def _channel_deleted(self, server: int, deleted: int) -> None:
        async with self.database.read() as tx:
            channels = await tables.open_channels(tx, server)
        for number in [number for number, channel in channels.items() if channel == deleted]:
            await self._call_off(server, number)
            del channels[number]
        # A channel's threads go with it.
        await self._look_for((server, number, channel) for number, channel in channels.items())

    async def _look_for(self, found: Iterable[tuple[int, int, int]]) -> None:
        for server, number, channel in found:
            guild = self.bot.get_guild(server)
            if guild is None:
                await self._call_off(server, number)
            elif not guild.unavailable and guild.get_channel_or_thread(channel) is None:
                # It may only be an archived thread. The clock's redraw will tell.
                async with self.database.write(server) as tx:
                    await agenda.note_unseen(tx, server, number, self.bot.now())

    async def _call_off(self, server: int, number: int) -> None:
        await self.landlord.call_off(server, number, Why.UNREACHABLE, redraw=False)
