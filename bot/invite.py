"""The permissions that pubdice asks for, and the link that grants them."""

import discord

# Each of discord.py's permission flags, and what breaks without it.
NEEDED = {
    "view_channel": "tables cannot be updated when a timer runs out or a computer moves",
    "send_messages": "tables and reminders cannot be posted in channels",
    "send_messages_in_threads": "tables and reminders cannot be posted in threads",
    "create_public_threads": "a table cannot be given a thread of its own",
    "attach_files": "boards are shown as text instead of pictures",
}


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id,
        permissions=discord.Permissions(**dict.fromkeys(NEEDED, True)),
        scopes=("bot", "applications.commands"),
    )
