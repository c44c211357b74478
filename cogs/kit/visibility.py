"""Whether somebody may be shown what goes on in a channel. Its own players always may."""

from typing import cast

import discord
from discord import Interaction

from bot.pubbot import PubBot
from cogs.kit.audience import is_moderator
from cogs.kit.thread_parents import ThreadParents, public_parent
from rules.cups import Cup
from storage.players import Person
from storage.servers.threads import Sight


def can_see(interaction: Interaction, channel_id: int) -> bool:
    """A public thread goes by its parent, and a private one is seen only from inside.

    A channel that has been deleted is for moderators. So is one that is hidden from the bot,
    except from inside, because Discord tells the bot that it is closed to everyone.
    """
    return is_moderator(interaction) or can_go_to(interaction, channel_id)


def can_go_to(interaction: Interaction, channel_id: int) -> bool:
    """Whether a link into it would open, which moderating the pub does not change."""
    return _can_view(interaction, _parents(interaction).parent_of(channel_id) or channel_id)


def can_see_cup(interaction: Interaction, reader: Person | None, cup: Cup, channel: int) -> bool:
    return bool(reader and cup.involves(reader.number)) or can_see(interaction, channel)


def sight_of(interaction: Interaction, reader: Person | None) -> Sight | None:
    """`can_see` for a query that must fill a page. None if they may be shown everything."""
    if is_moderator(interaction):
        return None
    guild = interaction.guild
    channels, threads = (guild.channels, guild.threads) if guild else ((), ())
    in_sight = _here(interaction)
    in_sight |= {each.id for each in channels if _is_open_to(interaction, each)}
    parents = _parents(interaction)
    unnoted = (each for each in threads if not parents.is_noted(each.id))
    in_sight |= {each.id for each in unnoted if public_parent(each) in in_sight}
    return Sight(reader.number if reader else None, frozenset(in_sight))


def _parents(interaction: Interaction) -> ThreadParents:
    return cast("PubBot", interaction.client).cog(ThreadParents)


def _can_view(interaction: Interaction, channel_id: int) -> bool:
    if channel_id in _here(interaction):
        return True
    channel = interaction.guild.get_channel(channel_id) if interaction.guild else None
    return channel is not None and _is_open_to(interaction, channel)


def _is_open_to(interaction: Interaction, channel: discord.abc.GuildChannel) -> bool:
    member = interaction.user
    return isinstance(member, discord.Member) and channel.permissions_for(member).view_channel


def _here(interaction: Interaction) -> set[int]:
    """Nobody is in a thread without seeing its parent."""
    channel = interaction.channel
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    return set(filter(None, [interaction.channel_id, parent]))
