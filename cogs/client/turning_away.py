"""Answers what is not offered where it comes from, without reading or storing anything."""

from contextlib import suppress

from discord import Interaction, InteractionType, ui

from bot.client.invite import invite_link, profile_link
from bot.client.undelivered import UNDELIVERED
from cogs.kit import replies
from cogs.kit.audience import greet_stranger
from cogs.kit.install_button import add_to_my_apps
from cogs.kit.screen import FELT, Button, Screen, rows
from cogs.kit.voice import tr, tr_in


def lacks_the_bot(interaction: Interaction) -> bool:
    """In a server that has installed neither the bot nor its commands, though a person has."""
    server = interaction.guild_id
    return not (
        server is None or interaction.is_guild_integration() or interaction.client.get_guild(server)
    )


async def turn_away(interaction: Interaction) -> None:
    greet_stranger(interaction)
    with suppress(*UNDELIVERED):
        if interaction.type is InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        elif lacks_the_bot(interaction):
            await replies.say(interaction, _ways_to_play(interaction))
        else:
            await replies.say(interaction, tr("That works only in a server."))


def _ways_to_play(interaction: Interaction) -> Screen:
    client, application = interaction.client, interaction.application_id
    words = tr(
        "### This server has not added the bot\n"
        "Somebody with the Manage Server permission can add it.\n\n"
        "Until then, type `/play` in a DM or a group DM. Only one of you needs the app."
    )
    invite: Button = ui.Button(
        label=tr_in("button", "Add to a server"), url=invite_link(application)
    )
    # Somebody who presses a friend's button may not have it.
    mine = None if interaction.is_user_integration() else add_to_my_apps(client)
    own_dm: Button = ui.Button(label=tr_in("button", "Play in a DM"), url=profile_link(client))
    return Screen(words, *rows([invite, mine or own_dm]), accent=FELT)
