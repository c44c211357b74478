"""How Canoga looks."""

from typing import TYPE_CHECKING

from cogs.boards.canoga.drawing import picture
from cogs.boards.canoga.plain import text
from cogs.boards.canoga.wording import (
    guide,
    label,
    legend,
    move_name,
    news,
    prompt_for,
    score,
    stage,
)

__all__ = [
    "USES_COLOURS",
    "guide",
    "label",
    "legend",
    "move_name",
    "news",
    "picture",
    "prompt_for",
    "score",
    "stage",
    "text",
]

USES_COLOURS = False

if TYPE_CHECKING:
    from cogs.boards import Board, canoga
    from rules.canoga.position import Canoga
    from rules.canoga.rules import Rules

    _board: Board[Canoga, Rules] = canoga
