"""Notices the bot leaving servers, and chats falling silent. Their data is deleted later."""

import discord
from discord.ext import commands

from bot.due.clock import NotYet
from bot.me import personal_data
from bot.pubbot import PubBot
from bot.recent import Recent
from cogs.kit.base import PubCog
from cogs.kit.pubs import pub_of
from rules.pubs import is_chat
from storage.due import Shards
from storage.servers import removals

_A_DAY = 24 * 60 * 60
_UNUSED_COMMANDS_COUNT_FOR = 365 * _A_DAY
"""Discord does not say when a server that installed only the commands removes them."""


class Retention(PubCog):
    def __init__(self, bot: PubBot) -> None:
        super().__init__(bot)
        # discord.py's cache keeps a server that was left between one session and the next.
        self._announced: dict[int, set[int]] = {}
        self._ready: set[int] = set()
        self._uncounted: set[int] = set()
        self._noted = Recent[bool](_A_DAY, bot.now)
        bot.onlookers.append(self._note_use)
        bot.clock.chores.append(self._catch_up)
        bot.clock.register(personal_data.TO_PURGE, self._purge)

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
        await personal_data.note_returned(self.context, guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._announced[guild.shard_id].discard(guild.id)
        self._noted.put(guild.id, False)
        await personal_data.note_removed(self.context, guild.id)

    async def _note_use(self, interaction: discord.Interaction) -> None:
        """Where the bot is no member, nothing else shows that the data is still wanted."""
        server = pub_of(interaction)
        if self.bot.get_guild(server) or self._noted.get(server):
            return
        if is_chat(server):
            await personal_data.note_chat_used(self.context, server)
        else:
            await personal_data.note_only_commands(self.context, server)
        self._noted.put(server, True)

    def _is_in(self, server: int) -> bool:
        """A server that is having an outage has not removed the bot."""
        guild = self.bot.get_guild(server)
        return guild is not None and (
            guild.unavailable or server in self._announced[guild.shard_id]
        )

    async def _call_roll(self, shards: Shards) -> None:
        since = self.bot.now() - _UNUSED_COMMANDS_COUNT_FOR
        async with self.database.read() as tx:
            guests = await removals.using_only_commands(tx, shards, since)
        await personal_data.call_roll(self.context, shards, lambda n: n in guests or self._is_in(n))

    async def _catch_up(self, shards: Shards) -> None:
        for shard in self._uncounted & self._ready & set(shards.ids):
            await self._call_roll(Shards(shards.total, (shard,)))
            self._uncounted.discard(shard)

    async def _purge(self, server: int, _: int) -> None:
        """Not before its shard has caught up: the server may have come back while it was down."""
        if self.bot.own_shards().shard_of(server) not in self._ready - self._uncounted:
            raise NotYet
        if self._is_in(server):
            await personal_data.note_returned(self.context, server)
        else:
            await personal_data.purge_some(self.context, server)
