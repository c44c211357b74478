"""Which pub an interaction is in."""

from discord import Interaction

from rules.pubs import key_of_chat


def pub_of(interaction: Interaction) -> int:
    return interaction.guild_id or key_of_chat(interaction.channel_id or 0)


def is_own_dm(interaction: Interaction) -> bool:
    """Whether the user is alone with the bot."""
    return interaction.context.dm_channel
