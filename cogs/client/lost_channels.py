"""Notices channels that are closed to the bot, even where nothing is changing.

It only asks for a redraw. `Redraws` then keeps trying, and gives up after about a day.
"""

import math
from collections.abc import Iterable
from itertools import islice

import discord
from discord.ext import commands

from bot.client.undelivered import UNDELIVERED
from cogs.kit.base import PubCog
from storage.due import Shards
from storage.due.live_messages import Located

ROUND_EVERY = 60 * 60
"""Seconds. Some losses send no event, and a press can put off the redraw that would show one."""
SERVERS_A_HEARTBEAT = 50


class LostChannels(PubCog):
    async def cog_load(self) -> None:
        self._changed: set[int] = set()
        self._left_of_round: set[int] = set()
        self._last_round: dict[int, float] = {}
        """By shard, for those that are ready."""
        self.bot.clock.chores.append(self._look_round)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._last_round[shard] = -math.inf

    @commands.Cog.listener()
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        if _is_closed(channel):
            self._changed.add(channel.guild.id)

    @commands.Cog.listener()
    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self._changed.add(role.guild.id)

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        self._changed.add(role.guild.id)

    @commands.Cog.listener()
    async def on_member_update(self, _: object, member: discord.Member) -> None:
        """Without the members intent, it is always the bot."""
        self._changed.add(member.guild.id)

    async def _look_round(self, shards: Shards) -> None:
        now = self.bot.now()
        for shard in self._last_round.keys() & shards.ids:
            if abs(now - self._last_round[shard]) >= ROUND_EVERY:
                self._left_of_round |= {g.id for g in self.bot.guilds if g.shard_id == shard}
                self._last_round[shard] = now
        for servers in (self._changed, self._left_of_round):
            in_touch = (each for each in servers if shards.shard_of(each) in shards.ids)
            for server in list(islice(in_touch, SERVERS_A_HEARTBEAT)):
                found = await self.bot.redraws.open_in(server)
                servers.discard(server)
                await self._look_at(found)

    async def _look_at(self, everything: Iterable[Located]) -> None:
        lost: dict[int, bool] = {}
        for key, channel, _ in everything:
            if channel not in lost:
                lost[channel] = await self._is_lost(key.server, channel)
            if lost[channel]:
                await self.bot.redraws.ask_for(key)

    async def _is_lost(self, server: int, channel: int) -> bool:
        guild = self.bot.get_guild(server)
        if guild is None or guild.unavailable:
            return False
        try:
            # An archived thread is not cached. Asking after it does not wake it, as a redraw would.
            found = guild.get_channel_or_thread(channel) or await guild.fetch_channel(channel)
        except UNDELIVERED as error:
            return isinstance(error, discord.Forbidden | discord.NotFound)
        return _is_closed(found)


def _is_closed(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    if isinstance(channel, discord.Thread):
        return channel.locked or channel.parent is None or _is_closed(channel.parent)
    return not channel.permissions_for(channel.guild.me).view_channel
