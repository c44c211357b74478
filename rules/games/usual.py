"""How a table's own defaults reach whatever reads its options."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, TypeVar, cast

_T = TypeVar("_T", bool, int, str)


class ChosenAtTable(dict[str, bool | int | str]):
    """It holds only what somebody set. A copy made with `dict` or `|` forgets the rest."""

    usual: Mapping[str, bool | int | str] = MappingProxyType({})
    """The options' defaults and the game's own numbers, as they were when the table opened."""

    @cached_property
    def rules_made(self) -> dict[object, Any]:
        """The rules that have been made from these options, by setting."""
        return {}


def usual(chosen: Mapping[str, object], name: str, today: _T) -> _T:
    """The value that these options' table was opened under, or today's away from any table."""
    return cast("_T", chosen.usual.get(name, today)) if isinstance(chosen, ChosenAtTable) else today
