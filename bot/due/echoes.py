"""Tells `Posts` what the gateway has said of the bot's own posts, and what it may have missed."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.client.undelivered import UNDELIVERED
from bot.due.posts import Posts
from storage.due import Shards


class Echoes:
    """Make it before the bot connects, and pass it every message."""

    def __init__(self, bot: commands.AutoShardedBot, posts: Posts) -> None:
        self._bot, self._posts = bot, posts
        self._in_session: set[int] = set()
        posts.hears = self._hears
        bot.add_listener(self._session_began, "on_shard_connect")
        bot.add_listener(self._session_resumed, "on_shard_resumed")
        bot.add_listener(self._session_broke, "on_shard_disconnect")
        bot.add_listener(self._server_went_down, "on_guild_unavailable")

    async def listen_to(self, message: discord.Message) -> None:
        if not message.nonce or message.author != self._bot.user:
            return
        await self._posts.heard(str(message.nonce), message.id)
        if self._posts.was_abandoned(str(message.nonce)):
            with suppress(*UNDELIVERED):
                await message.delete()

    def _hears(self, server: int) -> bool:
        guild = self._bot.get_guild(server)
        return guild is not None and not guild.unavailable and guild.shard_id in self._in_session

    async def _session_began(self, shard: int) -> None:
        """Unlike a session that resumes, a new one is not sent what it has missed."""
        shards = Shards(self._bot.shard_count or 1, (shard,))
        self._posts.may_have_missed(lambda server: shards.shard_of(server) == shard)
        self._in_session.add(shard)

    async def _session_resumed(self, shard: int) -> None:
        self._in_session.add(shard)

    async def _session_broke(self, shard: int) -> None:
        self._in_session.discard(shard)

    async def _server_went_down(self, guild: discord.Guild) -> None:
        self._posts.may_have_missed(lambda server: server == guild.id)
