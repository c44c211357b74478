"""The topics of `/help`. Every command belongs to one, and a test checks that it does."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from discord import app_commands

from rules.messages import msg

AnyCommand = app_commands.Command[Any, ..., Any] | app_commands.ContextMenu


class Topic(NamedTuple):
    title: str
    introduction: str
    commands: tuple[str, ...]
    """As they are typed. A group's name stands for all that is in it."""
    for_moderators: bool = False

    def among(self, tree: app_commands.CommandTree[Any]) -> list[AnyCommand]:
        return [
            command
            for name in self.commands
            for command in every_command(tree)
            if f"{command.qualified_name} ".startswith(f"{name} ")
        ]


# A key is in the menus that have been sent, so it never changes.
TOPICS = {
    "playing": Topic(
        msg("Playing a game"),
        msg("A channel has one table at a time. A `timer` of an hour or more makes a slow game."),
        ("play", "games", "Challenge", "table"),
    ),
    "learning": Topic(
        msg("Rules and odds"),
        msg("Press **Hint** in a practice game, and **Review** after any game."),
        ("rules", "odds", "verify", "help"),
    ),
    "tokens": Topic(
        msg("Wallets and bets"),
        msg("It is all play money. An `ante` goes into the pot, and the winner takes it."),
        ("balance", "daily", "give", "bet", "shop list"),
    ),
    "pools": Topic(
        msg("Pools"),
        msg("A wager for the whole pub, on any question, a pub night or a cup."),
        ("pool",),
    ),
    "records": Topic(
        msg("Leaderboards and records"),
        msg("Each server has its own leaderboards and seasons. `/stats` shows your badges."),
        ("leaderboard", "stats", "history", "box"),
    ),
    "nights": Topic(
        msg("Pub nights"),
        msg("A crowd plays at once, each on a private board."),
        ("night start", "night list"),
    ),
    "cups": Topic(
        msg("Cups"),
        msg("A knockout that runs itself: the bot makes the draw and opens every match."),
        ("cup",),
    ),
    "account": Topic(
        msg("Your settings and data"),
        msg("These are kept separately for each server."),
        ("me",),
    ),
    "moderating": Topic(
        msg("For moderators"),
        msg("Only moderators can use these."),
        ("admin", "night schedule", "night cancel", "shop add", "shop remove"),
        for_moderators=True,
    ),
}


def every_command(tree: app_commands.CommandTree[Any]) -> Iterator[AnyCommand]:
    """All that can be used, which a group by itself cannot."""
    for top in tree.get_commands():
        for command in top.walk_commands() if isinstance(top, app_commands.Group) else [top]:
            if not isinstance(command, app_commands.Group):
                yield command
