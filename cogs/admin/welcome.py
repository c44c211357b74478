"""The one message that the bot posts on joining a server."""

import logging

import discord
from discord.ext import commands

from cogs.base import PubCog
from cogs.kit import replies
from cogs.kit.screen import FELT, Screen
from cogs.learning import game_buttons
from storage import servers

log = logging.getLogger(__name__)

GREETING = """\
### The dice are on the table
Pick a game to open a table here. Friends press **Join**, or you can play a computer. \
Tokens are play money."""
MORE = "-# `/help` shows the way in. Moderators: `/admin settings` and `/admin check`."


class Welcome(PubCog):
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
