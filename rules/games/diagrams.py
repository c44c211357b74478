"""Positions as plain English text, for a terminal. A game's own is its `diagram` module."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Protocol, TypeVar, cast

from rules.games.game import Game, Position

P_contra = TypeVar("P_contra", contravariant=True)


class Diagram(Protocol[P_contra]):
    """`names` are by seat."""

    def board(self, position: P_contra, seat: int, names: Sequence[str]) -> str:
        """All that a due seat needs to know, apart from the dice and its moves."""

    def news(self, before: P_contra, after: P_contra, seat: int, names: Sequence[str]) -> str:
        """What came of this seat's move, if that is more than the move says. Or nothing."""

    def score(self, position: P_contra, seat: int) -> str:
        """To follow the seat's name, such as "12 points"."""


def diagram_of(game: Game) -> Diagram[Position]:
    return cast("Diagram[Position]", import_module(f"rules.games.{game.module}.diagram"))


def tile_row(tiles: Iterable[int], open_tiles: Sequence[int]) -> str:
    return " ".join(str(tile) if tile in open_tiles else "." * len(str(tile)) for tile in tiles)
