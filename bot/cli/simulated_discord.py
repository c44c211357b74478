"""The real bot in simcord's simulated Discord, with one server and one channel."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

import discord
import simcord

from bot.client.discord_internals import silence_voice_warnings
from bot.context import Context
from bot.pubbot import PubBot
from bot.table.workers import Workers
from cogs.kit.messenger import Messenger
from cogs.setup import add_cogs
from storage import players, servers

PATIENCE = 60
"""Seconds for the bot to finish with a press. A coach's first sums take a while."""


@dataclass(frozen=True)
class Simulation:
    env: simcord.Env
    bot: PubBot
    channel: simcord.ChannelHandle
    members: list[simcord.MemberActor]
    """The first has Manage Server and Manage Roles."""

    def set_clock(self, timestamp: float) -> None:
        """Discord's clock, which dates messages and ids. It never goes back."""
        self.env.backend.advance_clock(max(0, timestamp - self.env.now().timestamp()))

    async def speak(self, language: str) -> None:
        """In public and to each member, whose simulated Discord is always in English."""
        server, now = self.env.guild.id, self.bot.now()
        async with self.bot.database.write(server) as tx:
            settings = await servers.settings(tx, server)
            await servers.save_settings(tx, server, replace(settings, language=language))
            for member in self.members:
                person = await players.enrol(tx, server, member.id, member.name, now)
                await players.save(tx, server, replace(person, language=language))


@asynccontextmanager
async def simulate(
    context: Context, thinker: Workers, names: Sequence[str], *, topic: str | None = None
) -> AsyncIterator[Simulation]:
    silence_voice_warnings()
    bot = PubBot(context, thinker, add_cogs, shard_count=1)
    try:
        async with simcord.run(bot, settle_timeout=PATIENCE, check_errors=False) as env:
            env.backend.edit_bot_profile("pubdice")
            # There is no rate limit to spare.
            bot.shared(Messenger).crowd_gap = 0
            guild = env.create_guild("The Dice and Box")
            # The preview shows one channel, so a table in a thread would be out of sight.
            no_threads = discord.PermissionOverwrite(create_public_threads=False)
            assert bot.user
            channel = guild.create_text_channel(
                "pub", topic=topic, overwrites={bot.user: no_threads}
            )
            manager = guild.create_role(
                "Landlord", permissions=discord.Permissions(manage_guild=True, manage_roles=True)
            )
            members = [
                guild.add_member(env.create_user(name), roles=[] if index else [manager])
                for index, name in enumerate(names)
            ]
            simulation = Simulation(env, bot, channel, members)
            # Everyone has joined at simcord's epoch, so from now on their accounts are old.
            simulation.set_clock(context.now())
            await env.settle()
            yield simulation
    finally:
        thinker.close()
