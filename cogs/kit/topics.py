"""The topics of `/help`, which cogs declare. A test checks that every command is in one."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from discord import app_commands

AnyCommand = app_commands.Command[Any, ..., Any] | app_commands.ContextMenu


class Topic(NamedTuple):
    key: str
    """It is in the menus that have been sent, so it never changes."""
    title: str
    introduction: str
    commands: tuple[str, ...]
    """As they are typed. A group's name stands for all that is in it."""
    place: int
    """In the menu, where the lowest comes first."""
    for_moderators: bool = False

    def among(self, tree: app_commands.CommandTree[Any]) -> list[AnyCommand]:
        return [
            command
            for name in self.commands
            for command in every_command(tree)
            if f"{command.qualified_name} ".startswith(f"{name} ")
        ]


def in_order(declared: Iterable[Topic | None]) -> list[Topic]:
    return sorted(filter(None, declared), key=lambda topic: (topic.place, topic.key))


def every_command(tree: app_commands.CommandTree[Any]) -> Iterator[AnyCommand]:
    """All that can be used, which a group by itself cannot."""
    for top in tree.get_commands():
        for command in top.walk_commands() if isinstance(top, app_commands.Group) else [top]:
            if not isinstance(command, app_commands.Group):
                yield command
