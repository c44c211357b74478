"""What every cog has to hand."""

from typing import ClassVar

import discord
from discord import Interaction
from discord.ext import commands

from bot.pubbot import PubBot
from bot.visitor import Place, Visitor
from cogs.kit.audience import public_voice
from cogs.kit.messenger import Messenger
from cogs.kit.pubs import is_own_dm, pub_of
from cogs.kit.topics import Topic


def visitor_of(interaction: Interaction) -> Visitor:
    channel = interaction.channel
    place = Place(
        pub_of(interaction),
        interaction.channel_id or 0,
        channel.parent_id if isinstance(channel, discord.Thread) else None,
        interaction.app_permissions.attach_files,
        _seems_within_reach(interaction),
        None if interaction.guild_id else public_voice(interaction).language,
        is_own_dm(interaction),
    )
    return Visitor(interaction.user.id, interaction.user.display_name, place, interaction.id)


def _seems_within_reach(interaction: Interaction) -> bool:
    allowed = interaction.app_permissions
    in_voice = isinstance(interaction.channel, discord.VoiceChannel | discord.StageChannel)
    is_member = interaction.client.get_guild(interaction.guild_id or 0) is not None
    return is_member and allowed.view_channel and (allowed.connect or not in_voice)


class PubCog(commands.Cog):
    """`cogs.setup` finds and adds every subclass that has none of its own.

    They load in no promised order, so `cog_load` must not count on another cog being there.
    """

    topic: ClassVar[Topic | None] = None
    """A page of `/help`."""

    def __init__(self, bot: PubBot) -> None:
        self.bot, self.context, self.database = bot, bot.context, bot.database
        self.messenger = bot.shared(Messenger)
