"""Whose install an interaction runs on, and so which commands are offered where."""

from __future__ import annotations

from .messages import Interaction
from .model import BY_GUILD, BY_USER, Channel, Context, Guild, Json, User


def installs_at_hand(user: User, channel: Channel, guilds: list[Guild]) -> dict[str, str]:
    """The installs that reach this user here, as `authorizing_integration_owners` gives them."""
    owners = {}
    if channel.guild and not channel.guild.removed:
        owners[BY_GUILD] = str(channel.guild.id)
    shares_a_guild = any(user not in g.left and not g.commands_only for g in guilds)
    if channel.context is Context.BOT_DM and shares_a_guild:
        owners[BY_GUILD] = "0"
    if user.has_app:
        owners[BY_USER] = str(user.id)
    return owners


def owners_for_command(command: Json, channel: Channel, at_hand: dict[str, str]) -> dict[str, str]:
    """Those of the installs that offer the command here. With none, it cannot be typed."""
    if command["guild_id"]:
        kinds = {BY_GUILD}
    elif channel.context in (command.get("contexts") or list(Context)):
        kinds = {str(kind) for kind in command["integration_types"]}
    else:
        kinds = set()
    return {kind: owner for kind, owner in at_hand.items() if kind in kinds}


def owners_for_press(action: Interaction, at_hand: dict[str, str]) -> dict[str, str]:
    """A message lends the install of the person behind it to whoever presses its buttons."""
    installer = action.source and action.source.installer
    return at_hand | ({BY_USER: installer} if installer else {})
