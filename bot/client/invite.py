"""The permissions that pubdice asks for, and the ways of installing it."""

import discord
from discord.utils import MISSING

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
_USER_SCOPES = ("applications.commands",)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=_permissions(), scopes=_SCOPES)


def user_install_link(application: discord.AppInfo | None) -> str | None:
    """None if the application does not allow user install."""
    if application is None or application.user_integration_config is None:
        return None
    return discord.utils.oauth_url(application.id, scopes=_USER_SCOPES) + "&integration_type=1"


def profile_link(client: discord.Client) -> str:
    """The bot's profile, from which its DM opens."""
    return f"https://discord.com/users/{client.user and client.user.id}"


def roles_link(application_id: int, server: int) -> str:
    """Adds Manage Roles, which is asked for only where a server hands out roles."""
    return discord.utils.oauth_url(
        application_id,
        permissions=_permissions() | discord.Permissions(manage_roles=True),
        guild=discord.Object(server),
        scopes=_SCOPES,
        disable_guild_select=True,
    )


async def set_up_add_app(application: discord.AppInfo) -> discord.AppInfo:
    """Allow both kinds of install. Add App asks for what the links do, and what it did before."""
    has_own_link = bool(application.custom_install_url)
    if has_own_link and application.user_integration_config:
        return application
    config = application.guild_integration_config
    before = (config and config.oauth2_install_params) or application.install_params
    scopes = list(dict.fromkeys([*_SCOPES, *(before.scopes if before else ())]))
    permissions = _permissions() | before.permissions if before else _permissions()
    personal = application.user_integration_config
    had = personal and personal.oauth2_install_params
    return await application.edit(
        install_params_scopes=MISSING if has_own_link else scopes,
        install_params_permissions=MISSING if has_own_link else permissions,
        guild_install_scopes=scopes,
        guild_install_permissions=permissions,
        user_install_scopes=list(dict.fromkeys([*_USER_SCOPES, *(had.scopes if had else ())])),
    )


def _permissions() -> discord.Permissions:
    return discord.Permissions(**dict.fromkeys(NEEDED, True))
