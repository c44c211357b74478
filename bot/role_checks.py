"""Whether a role may be handed out to players."""

from enum import StrEnum
from typing import assert_never

import discord

from bot.invite import roles_link
from rules.messages import Role, msg
from rules.refusal import Refusal

_MODERATING = discord.Permissions.elevated() | discord.Permissions(
    view_audit_log=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)


class Obstacle(StrEnum):
    """Why a role could not be given or taken. A stored format."""

    NO_PERMISSION = "no-permission"
    ABOVE_THE_BOT = "above-the-bot"
    NOT_FOR_GIVING = "not-for-giving"
    MODERATES = "moderates"
    DELETED = "deleted"
    MEMBER_LEFT = "member-left"
    REFUSED = "refused"


def check(interaction: discord.Interaction, role: discord.Role) -> None:
    """Refuse a role that whoever is asking may not make a prize or put on sale."""
    guild = interaction.client.get_guild(role.guild.id)
    found = obstacle(guild, role) if guild else Obstacle.NO_PERMISSION
    could_be_mended = found not in (Obstacle.NOT_FOR_GIVING, Obstacle.MODERATES)
    if guild and could_be_mended and not _could_assign(interaction.user, role):
        raise Refusal(
            msg(
                "You could not give {role} to somebody yourself, so you cannot have the bot give "
                "it. That needs the Manage Roles permission, and a role above it.",
                role=Role(role.id),
            ),
            code="role-above-moderator",
        )
    if found:
        link = roles_link(interaction.application_id, role.guild.id)
        raise Refusal(explain(found, role.id, link), code="role-cannot-be-given")


def obstacle(
    guild: discord.Guild, role: discord.Role | None, *, giving: bool = True
) -> Obstacle | None:
    """As far as the gateway has told the bot. It asks Discord nothing."""
    if role is None:
        return Obstacle.DELETED
    if role.managed or role.is_default():
        return Obstacle.NOT_FOR_GIVING
    if giving and _moderates(role):
        return Obstacle.MODERATES
    if not (guild.me and guild.me.guild_permissions.manage_roles):
        return Obstacle.NO_PERMISSION
    return None if role < guild.me.top_role else Obstacle.ABOVE_THE_BOT


def explain(found: Obstacle, role_id: int, link: str | None = None) -> str:
    """`link` grants Manage Roles."""
    role = Role(role_id)
    match found:
        case Obstacle.NO_PERMISSION if link:
            return msg(
                "The bot needs the Manage Roles permission to give {role}. "
                "[Grant it]({link}), then try again.",
                role=role,
                link=link,
            )
        case Obstacle.NO_PERMISSION:
            return msg("The bot lacks the Manage Roles permission.")
        case Obstacle.ABOVE_THE_BOT:
            return msg(
                "{role} is above the bot's own role. Drag it lower in Server Settings.",
                role=role,
            )
        case Obstacle.NOT_FOR_GIVING:
            return msg(
                "Discord or an app decides who has {role}, so nobody can give it.", role=role
            )
        case Obstacle.MODERATES:
            return msg(
                "{role} carries moderating permissions, in the server or in a channel, so it "
                "cannot be won or bought.",
                role=role,
            )
        case Obstacle.DELETED:
            return msg("The role has been deleted.")
        case Obstacle.MEMBER_LEFT:
            return msg("They have left the server.")
        case Obstacle.REFUSED:
            return msg("Discord would not allow it.")
        case _:
            assert_never(found)


def _moderates(role: discord.Role) -> bool:
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    return any(allowed.value & _MODERATING.value for allowed in (role.permissions, *in_channels))


def _could_assign(member: discord.Member | discord.User, role: discord.Role) -> bool:
    if member.id == role.guild.owner_id:
        return True
    if not isinstance(member, discord.Member):
        return False
    return member.guild_permissions.manage_roles and role < member.top_role
