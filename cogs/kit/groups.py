"""Groups of commands that several cogs add to, in whatever order they load."""

from collections.abc import Sequence
from typing import Any

from discord import Permissions, app_commands

_Member = app_commands.Command[Any, ..., Any] | app_commands.Group


class _OrderedGroup(app_commands.Group):
    first: Sequence[str] = ()

    def add_command(self, command: _Member, /, *, override: bool = False) -> None:
        super().add_command(command, override=override)
        for each in sorted(self.commands, key=self._place):
            self.remove_command(each.name)
            super().add_command(each)

    def _place(self, command: _Member) -> tuple[int, str]:
        name = command.name
        return self.first.index(name) if name in self.first else len(self.first), name


def shared_group(
    tree: app_commands.CommandTree[Any],
    name: str,
    description: str,
    *,
    first: Sequence[str],
    permissions: Permissions | None = None,
) -> app_commands.Group:
    """The commands named in `first` come in that order, and any others follow by name."""
    group = tree.get_command(name)
    if not isinstance(group, _OrderedGroup):
        group = _OrderedGroup(name=name, description=description, default_permissions=permissions)
        group.first = first
        tree.add_command(group)
    return group
