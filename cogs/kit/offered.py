"""What is offered in chats. Whatever is not named here is for servers only."""

from typing import Any

from discord import Interaction, app_commands

from cogs.kit.pubs import pub_of
from rules.pubs import is_chat

_COMMANDS = frozenset(
    {
        *("play", "Challenge", "table", "games", "bet"),
        *("daily", "balance", "leaderboard", "stats", "history", "verify"),
        *("me", "help", "rules", "odds"),
    }
)
_PRESSES_OF = (
    *("cogs.table", "cogs.daily", "cogs.leaderboards", "cogs.history", "cogs.me"),
    *("cogs.help.learning", "cogs.help.rules", "cogs.help.small_print", "cogs.help.ways_in"),
)
"""The packages and modules whose buttons, menus and forms work there."""


def declare(tree: app_commands.CommandTree[Any], *, user_install: bool) -> None:
    """Without user install, the only chat that Discord allows is the bot's own DM."""
    for command in tree.get_commands():
        if command.name in _COMMANDS:
            command.allowed_installs = app_commands.AppInstallationType(
                guild=True, user=user_install
            )
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=user_install
            )


def offers_command(interaction: Interaction, command: str) -> bool:
    """`command` is as it is typed, without the slash. A group is offered whole or not at all."""
    return not is_chat(pub_of(interaction)) or command.partition(" ")[0] in _COMMANDS


def offers_presses_of(interaction: Interaction, module: str) -> bool:
    return not is_chat(pub_of(interaction)) or any(
        f"{module}.".startswith(f"{each}.") for each in _PRESSES_OF
    )
