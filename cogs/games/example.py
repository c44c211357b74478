"""A game with scripted dice. How to play shows its positions, and names its buttons."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from rules.games.game import Move, Position, no_dice
from rules.table.actions import Press
from rules.table.play import quick_presses
from rules.text.messages import Code

P = TypeVar("P", bound=Position)

READER = 0
"""The seat that the pages call "you". It starts, against one rival."""


@dataclass(frozen=True)
class Example(Generic[P]):
    position: P
    label: Callable[[P, int, Sequence[Move]], str]
    quick_choices: int

    @property
    def seat(self) -> int:
        return min(self.position.due)

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.position.moves(self.seat)

    @property
    def presses(self) -> tuple[Press, ...]:
        return quick_presses(self.position, self.seat, self.quick_choices)

    @property
    def joins_moves(self) -> bool:
        """Whether a button here makes two moves."""
        return any(press[1:] for press in self.presses)

    def button(self, *press: Move) -> Code:
        """The first button that begins with these moves, kept on one line."""
        whole = next(each for each in self.presses if each[: len(press)] == press)
        label = self.label(self.position, self.seat, whole)
        return Code(label.replace(" ", "\N{NO-BREAK SPACE}"))

    def buttons(self) -> list[Code]:
        """One for each move."""
        return [self.button(move) for move in self.moves]

    def roll(self, *faces: int) -> Self:
        move = next(move for move in self.moves if move.throws)
        return replace(self, position=self.position.play(self.seat, move, lambda *_: faces))

    def play(self, verb: str, *numbers: int) -> Self:
        move = Move(verb, numbers)
        if move not in self.moves:
            raise ValueError(f"the rules do not offer {move}")
        return replace(self, position=self.position.play(self.seat, move, no_dice))
