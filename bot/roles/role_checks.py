"""Whether a role may be handed out to players."""

from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from typing import assert_never

import discord

from bot.client.invite import roles_link
from rules.refusal import Refusal
from rules.text.messages import Channel, Code, Joined, Listed, Role, msg, msg_n

_HARMLESS = discord.Permissions(
    1 << 47,  # Retired. Old roles still have it, and Discord no longer shows it.
    view_channel=True,
    create_instant_invite=True,
    change_nickname=True,
    read_message_history=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_private_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    use_external_emojis=True,
    use_external_stickers=True,
    send_voice_messages=True,
    send_polls=True,
    connect=True,
    speak=True,
    stream=True,
    request_to_speak=True,
    use_voice_activation=True,
    use_soundboard=True,
    use_external_sounds=True,
    set_voice_channel_status=True,
    use_application_commands=True,
    use_embedded_activities=True,
    use_external_apps=True,
)
"""Any other permission is a power, including those that Discord has yet to invent."""
_MOST_NAMED = 5


class Obstacle(StrEnum):
    """Why a role could not be given or taken. A stored format."""

    NO_PERMISSION = "no-permission"
    ABOVE_THE_BOT = "above-the-bot"
    NOT_FOR_GIVING = "not-for-giving"
    MODERATES = "moderates"
    DELETED = "deleted"
    MEMBER_LEFT = "member-left"
    NEEDS_2FA = "needs-2fa"
    REFUSED = "refused"


def check(interaction: discord.Interaction, roles: Collection[int]) -> discord.Guild:
    """Refuse roles that whoever is asking may not make prizes or put on sale."""
    server = interaction.guild_id or 0
    guild = interaction.client.get_guild(server)
    link = roles_link(interaction.application_id, server)
    if guild is None:
        raise _cannot_be_given(explain(Obstacle.NO_PERMISSION, min(roles), link))
    for role_id in roles:
        role = guild.get_role(role_id)
        found = obstacle(guild, role)
        could_be_mended = found not in (Obstacle.NOT_FOR_GIVING, Obstacle.MODERATES)
        if role and could_be_mended and not _could_assign(interaction.user, role):
            raise Refusal(
                msg(
                    "You could not give {role} to somebody yourself, so you cannot have the bot "
                    "give it. That needs the Manage Roles permission, and a role above it.",
                    role=Role(role_id),
                ),
                code="role-above-moderator",
            )
        if trouble := advice(guild, role_id, link):
            raise _cannot_be_given(trouble)
    return guild


def advice(guild: discord.Guild, role_id: int, link: str) -> str | None:
    """Why a role cannot be given, and how to mend that."""
    role = guild.get_role(role_id)
    if (found := obstacle(guild, role)) is None:
        return None
    words = explain(found, role_id, link)
    if role and found is Obstacle.MODERATES:
        return Joined(" ", [words, msg("Turn off {powers}.", powers=_named_powers(role))])
    return words


def blind_spot(guild: discord.Guild, roles: Collection[int]) -> str | None:
    """Discord does not tell the bot the permissions of a channel that it cannot view."""
    unseen = [
        Channel(channel.id)
        for channel in guild.channels
        # A category's permissions matter only once they are copied to its channels.
        if channel.type is not discord.ChannelType.category
        and not channel.permissions_for(guild.me).view_channel
    ]
    if not unseen:
        return None
    return msg(
        "The bot cannot see into {channels}. Are you sure that no powers there go to {roles}?",
        channels=_first_few(unseen),
        roles=Listed(map(Role, roles), "or"),
    )


def obstacle(
    guild: discord.Guild, role: discord.Role | None, *, giving: bool = True
) -> Obstacle | None:
    """As far as the gateway has told the bot. It asks Discord nothing."""
    if role is None:
        return Obstacle.DELETED
    if role.managed or role.is_default():
        return Obstacle.NOT_FOR_GIVING
    if giving and any(_powers(role)):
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
                "{role} has permissions that could be misused, so it cannot be won or bought.",
                role=role,
            )
        case Obstacle.DELETED:
            return msg("The role has been deleted.")
        case Obstacle.MEMBER_LEFT:
            return msg("They have left the server.")
        case Obstacle.NEEDS_2FA:
            return msg(
                "This server requires two-factor authentication for managing roles, and whoever "
                "owns the bot has not turned it on for their Discord account."
            )
        case Obstacle.REFUSED:
            return msg("Discord would not allow it.")
        case _:
            assert_never(found)


def _cannot_be_given(words: str) -> Refusal:
    return Refusal(words, code="role-cannot-be-given")


def _powers(role: discord.Role) -> Iterator[tuple[int, int | None]]:
    """Each permission's bit, and its channel unless it is for the whole server."""
    everywhere = role.permissions.value
    yield from ((bit, None) for bit in _harmful_bits(everywhere))
    for channel in () if role.permissions.administrator else role.guild.channels:
        allowed = channel.overwrites_for(role).pair()[0].value
        # An overwrite drops the bits that discord.py has no name for, but these keep them.
        with_it, without = map(channel.permissions_for, (role, role.guild.default_role))
        allowed |= with_it.value & ~without.value & ~discord.Permissions.all().value
        yield from ((bit, channel.id) for bit in _harmful_bits(allowed & ~everywhere))


def _harmful_bits(permissions: int) -> list[int]:
    harmful = permissions & ~_HARMLESS.value
    return [bit for bit in range(harmful.bit_length()) if harmful >> bit & 1]


def _named_powers(role: discord.Role) -> Listed:
    named: list[str] = []
    for bit, channel in _powers(role):
        flags = (flag for flag, is_set in discord.Permissions(1 << bit) if is_set)
        name = Code(next(flags, f"1 << {bit}").replace("_", " ").title())
        if channel:
            named.append(msg("{power} in {channel}", power=name, channel=Channel(channel)))
        else:
            named.append(name)
    return _first_few(named)


def _first_few(items: Sequence[str]) -> Listed:
    if rest := len(items[_MOST_NAMED:]):
        return Listed([*items[:_MOST_NAMED], msg_n("{count} other", "{count} others", rest)])
    return Listed(items)


def _could_assign(member: discord.Member | discord.User, role: discord.Role) -> bool:
    if member.id == role.guild.owner_id:
        return True
    if not isinstance(member, discord.Member):
        return False
    return member.guild_permissions.manage_roles and role < member.top_role
