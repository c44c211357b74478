"""The one message that the bot posts on joining a server."""

import logging
from itertools import islice

import discord
from discord.ext import commands

from cogs.base import PubCog
from cogs.help.learning import game_buttons
from cogs.kit import replies
from cogs.kit.screen import FELT, Screen
from storage import servers, welcomes
from storage.due import Shards

log = logging.getLogger(__name__)

GREETING = """\
### The dice are on the table
Pick a game to open a table here. Friends press **Join**, or you can play a computer. \
Tokens are play money."""
MORE = "-# `/help` shows the way in. Moderators: `/admin settings` and `/admin check`."
_WELCOMES_A_HEARTBEAT = 5
_SERVERS_A_QUERY = 500


class Welcome(PubCog):
    async def cog_load(self) -> None:
        self._unchecked: set[int] = set()
        self.bot.clock.chores.append(self._catch_up)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """A server that added the bot while it was not running sends no news of a join."""
        self._unchecked.add(guild.id)

    async def _catch_up(self, shards: Shards) -> None:
        for server in await self._next_strangers():
            if guild := self.bot.get_guild(server):
                await self.on_guild_join(guild)
            self._unchecked.discard(server)

    async def _next_strangers(self) -> list[int]:
        """A server that has used the bot needs no introduction, though it may have had none."""
        while some := list(islice(self._unchecked, _SERVERS_A_QUERY)):
            async with self.database.read() as tx:
                strangers = await welcomes.strangers(tx, some)
            self._unchecked.difference_update(set(some).difference(strangers))
            if strangers:
                return strangers[:_WELCOMES_A_HEARTBEAT]
        return []

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        async with self.database.write(guild.id) as tx:
            allowed = (await servers.settings(tx, guild.id)).channels
            channel = _where_to_write(guild, allowed)
            # Claimed first, because a lost welcome is better than two.
            if channel is None or not await servers.claim_welcome(tx, guild.id):
                return
        try:
            await channel.send(
                **Screen(GREETING, *game_buttons("play"), MORE, accent=FELT).to_send()
            )
        except replies.UNDELIVERED as error:
            log.warning("Server %d took no welcome: %s", guild.id, replies.describe(error))


def _where_to_write(guild: discord.Guild, allowed: tuple[int, ...]) -> discord.TextChannel | None:
    for channel in filter(None, [guild.system_channel, *guild.text_channels]):
        if channel.permissions_for(guild.me).send_messages and (
            not allowed or channel.id in allowed
        ):
            return channel
    return None
