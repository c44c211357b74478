"""The one message that the bot posts on joining a server."""

from dataclasses import dataclass
from itertools import islice

import discord
from discord.ext import commands

from cogs.base import PubCog
from cogs.help.rules import game_buttons
from cogs.kit.audience import server_voice
from cogs.kit.screen import FELT, Screen
from cogs.kit.voice import speaking, translate
from rules.messages import msg
from storage import outbox, servers, welcomes
from storage.due import Shards

GREETING = msg(
    "### The dice are on the table\n"
    "Pick a game to open a table here. Friends press **Join**, or you can play a computer. "
    "Tokens are play money."
)
MORE = msg("-# `/help` shows the way in. Moderators: `/admin settings` and `/admin check`.")
_WELCOMES_A_HEARTBEAT = 5
_SERVERS_A_QUERY = 500


@dataclass(frozen=True)
class Greeting(outbox.Act):
    channel: int


class Welcome(PubCog):
    async def cog_load(self) -> None:
        self._unchecked: set[int] = set()
        self.bot.clock.chores.append(self._catch_up)
        self.bot.outbox.register(Greeting, self._greet)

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
            if channel is None or not await servers.claim_welcome(tx, guild.id):
                return
            await outbox.add(tx, guild.id, Greeting(channel.id), self.bot.now() + outbox.HEAD_START)
        await self.bot.outbox.flush(guild.id, Greeting)

    async def _greet(self, greeting: Greeting, waiting: outbox.Waiting) -> None:
        async with self.database.read() as tx:
            settings = await servers.settings(tx, waiting.server)
        with speaking(server_voice(settings)):
            screen = Screen(
                translate(GREETING), *game_buttons("play"), translate(MORE), accent=FELT
            )
        await self.messenger.send(waiting.server, greeting.channel, screen, nonce=waiting.nonce)


def _where_to_write(guild: discord.Guild, allowed: tuple[int, ...]) -> discord.TextChannel | None:
    for channel in filter(None, [guild.system_channel, *guild.text_channels]):
        if channel.permissions_for(guild.me).send_messages and (
            not allowed or channel.id in allowed
        ):
            return channel
    return None
