"""How Canoga looks."""

from typing import TYPE_CHECKING

from cogs.games.canoga.drawing import picture
from cogs.games.canoga.pages import pages
from cogs.games.canoga.plain import text
from cogs.games.canoga.tips import tips
from cogs.games.canoga.wording import (
    guide,
    label,
    legend,
    move_name,
    news,
    prompt_for,
    score,
    stage,
    workings,
)

__all__ = [
    "USES_COLOURS",
    "guide",
    "label",
    "legend",
    "move_name",
    "news",
    "pages",
    "picture",
    "prompt_for",
    "score",
    "stage",
    "text",
    "tips",
    "workings",
]

USES_COLOURS = False

if TYPE_CHECKING:
    from cogs.games import GameView, canoga
    from rules.games.canoga.position import Canoga
    from rules.games.canoga.rules import Rules

    _board: GameView[Canoga, Rules] = canoga
