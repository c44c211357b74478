"""The permissions that pubdice asks for, and the two ways of granting them."""

import discord

from rules.text.messages import msg

# Each of discord.py's permission flags, and what breaks without it.
NEEDED = {
    "view_channel": msg("tables cannot be updated when a timer runs out or a computer moves"),
    "send_messages": msg("tables and reminders cannot be posted in channels"),
    "send_messages_in_threads": msg("tables and reminders cannot be posted in threads"),
    "create_public_threads": msg("a table cannot be given a thread of its own"),
    "attach_files": msg("boards are shown as text instead of pictures"),
}
_SCOPES = ("bot", "applications.commands")


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=_permissions(), scopes=_SCOPES)


def roles_link(application_id: int, server: int) -> str:
    """Adds Manage Roles, which is asked for only where a server hands out roles."""
    return discord.utils.oauth_url(
        application_id,
        permissions=_permissions() | discord.Permissions(manage_roles=True),
        guild=discord.Object(server),
        scopes=_SCOPES,
        disable_guild_select=True,
    )


async def set_up_add_app(application: discord.AppInfo) -> None:
    """Make the profile's Add App button ask for what the link does, and for what it did before."""
    config = application.guild_integration_config
    before = (config and config.oauth2_install_params) or application.install_params
    scopes = list(dict.fromkeys([*_SCOPES, *(before.scopes if before else ())]))
    permissions = _permissions() | before.permissions if before else _permissions()
    await application.edit(
        install_params_scopes=scopes,
        install_params_permissions=permissions,
        guild_install_scopes=scopes,
        guild_install_permissions=permissions,
    )


def _permissions() -> discord.Permissions:
    return discord.Permissions(**dict.fromkeys(NEEDED, True))
