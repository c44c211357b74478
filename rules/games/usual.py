"""How a table's own defaults reach whatever reads its options."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TypeVar, cast

_T = TypeVar("_T", bool, int, str)


class ChosenAtTable(dict[str, bool | int | str]):
    """It holds only what somebody set. A copy made with `dict` or `|` forgets the rest."""

    usual: Mapping[str, bool | int | str] = MappingProxyType({})
    """The options' defaults and the game's own numbers, as they were when the table opened."""


def usual(chosen: Mapping[str, object], name: str, today: _T) -> _T:
    """The value that these options' table was opened under, or today's away from any table."""
    return cast("_T", chosen.usual.get(name, today)) if isinstance(chosen, ChosenAtTable) else today
