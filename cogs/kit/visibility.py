"""Whether somebody may be shown what is going on in another channel."""

import discord
from discord import Interaction

from cogs.kit.audience import is_moderator


def can_see(interaction: Interaction, channel_id: int) -> bool:
    """A channel that the bot knows nothing of, or a private thread, is for moderators only."""
    if channel_id == interaction.channel_id or is_moderator(interaction):
        return True
    guild, member = interaction.guild, interaction.user
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if channel is None or not isinstance(member, discord.Member):
        return False
    if isinstance(channel, discord.Thread) and (channel.is_private() or channel.parent is None):
        return False
    return channel.permissions_for(member).view_channel
