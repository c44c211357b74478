"""Whether a server is to be greeted, and in which channel."""

from dataclasses import dataclass

import discord

from bot.context import Context
from storage import servers
from storage.due import outbox


@dataclass(frozen=True)
class Greeting(outbox.Act):
    can_wait = True
    channel: int


async def greet_once(context: Context, guild: discord.Guild) -> bool:
    """Put a greeting in the outbox. False if it has had one, or the bot can write nowhere."""
    async with context.database.write(guild.id) as tx:
        allowed = (await servers.settings(tx, guild.id)).channels
        channel = _where_to_write(guild, allowed)
        if channel is None or not await servers.claim_welcome(tx, guild.id):
            return False
        await outbox.add(tx, guild.id, Greeting(channel.id), context.now() + outbox.HEAD_START)
    return True


def _where_to_write(guild: discord.Guild, allowed: tuple[int, ...]) -> discord.TextChannel | None:
    for channel in filter(None, [guild.system_channel, *guild.text_channels]):
        if channel.permissions_for(guild.me).send_messages and (
            not allowed or channel.id in allowed
        ):
            return channel
    return None
