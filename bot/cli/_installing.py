"""What `pubdice setup` and the start say about user install."""

import discord

from bot.client.invite import user_install_link

_NOT_ALLOWED = (
    "The bot cannot be used in DMs between friends, or in group DMs, until its application allows "
    "it. Open https://discord.com/developers/applications/{id}/installation, tick User Install "
    "under Installation Contexts and save. The bot does the rest when it next starts."
)


def how_to_play_in_chats(application: discord.AppInfo) -> str:
    if link := user_install_link(application):
        return f"Add it to your own apps, to play in any DM: {link}"
    return _NOT_ALLOWED.format(id=application.id)
