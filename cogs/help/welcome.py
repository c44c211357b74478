"""The one message that the bot posts on joining a server."""

from itertools import islice

import discord
from discord.ext import commands

from bot.help.welcome import Greeting, greet_once
from cogs.help.checklist import checklist_button
from cogs.help.ways_in import all_games_button, ways_in
from cogs.kit import language_menu, replies
from cogs.kit.audience import is_moderator, server_voice
from cogs.kit.moderator_base import SERVERS_OWN_LANGUAGE, ModeratorCog, whose_language
from cogs.kit.presses import on_press
from cogs.kit.screen import FELT, Screen, rows
from cogs.kit.voice import speaking, tr, translate
from rules.refusal import Refusal
from rules.text.messages import msg
from storage import servers
from storage.due import Shards, outbox
from storage.servers import ServerSettings, welcomes

GREETING = msg("The dice are on the table")
MORE = msg("Tokens are play money. `/help` lists every command.")
_WELCOMES_A_HEARTBEAT = 5
_SERVERS_A_QUERY = 500


class Welcome(ModeratorCog):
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
        if await greet_once(self.context, guild):
            await self.bot.outbox.flush(guild.id, Greeting)

    async def _greet(self, greeting: Greeting, waiting: outbox.Waiting) -> None:
        async with self.database.read() as tx:
            settings = await servers.settings(tx, waiting.server)
        screen = _screen(settings)
        await self.messenger.send(waiting.server, greeting.channel, screen, nonce=waiting.nonce)

    @on_press("language")
    async def _language_chosen(self, interaction: discord.Interaction) -> None:
        if not is_moderator(interaction):
            raise Refusal(
                msg("A moderator chooses the server's language. `/me settings` chooses your own."),
                code="language-is-for-moderators",
            )
        typed = {"language": language_menu.chosen(interaction)}
        done = await self.change_settings(interaction, typed)
        try:
            await replies.update(interaction, _screen(done.settings))
            if note := whose_language(interaction, done):
                await replies.say(interaction, note)
        finally:
            await self.copy_to_log(done, interaction)


def _screen(settings: ServerSettings) -> Screen:
    with speaking(server_voice(settings)):
        return Screen(
            f"### {translate(GREETING)}",
            *ways_in(),
            *rows([all_games_button(), checklist_button()]),
            language_menu.row(tr("This server's language"), SERVERS_OWN_LANGUAGE, "language"),
            f"-# {translate(MORE)}",
            accent=FELT,
        )
