"""Whether the bot may post in a channel by itself, with no interaction to answer."""

from typing import cast

import discord

from bot.client.undelivered import UNDELIVERED, CannotShow, ChannelGone
from bot.visitor import Place


async def place_to_post(client: discord.Client, server: int, channel_id: int) -> Place:
    """Raises CannotShow, or ChannelGone."""
    try:
        # An archived thread is not cached, and posting in it wakes it.
        channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    except discord.NotFound:
        raise ChannelGone from None
    except UNDELIVERED:
        raise CannotShow from None
    allowed = permissions_in(client, channel)
    if not may_post(allowed, channel):
        raise CannotShow
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Place(server, channel_id, parent, allowed.attach_files)


def permissions_in(client: discord.Client, channel: object) -> discord.Permissions:
    """None at all until the channel's server is in the cache."""
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(home, discord.abc.GuildChannel) or not client.get_channel(home.id):
        return discord.Permissions.none()
    return cast("discord.abc.GuildChannel", channel).permissions_for(home.guild.me)


def may_post(allowed: discord.Permissions, channel: object) -> bool:
    in_thread = isinstance(channel, discord.Thread)
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.view_channel and may_send
