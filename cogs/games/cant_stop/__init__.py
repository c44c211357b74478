"""How Can't Stop looks."""

from typing import TYPE_CHECKING

from cogs.games.cant_stop.drawing import picture
from cogs.games.cant_stop.guide import guide
from cogs.games.cant_stop.pages import pages
from cogs.games.cant_stop.plain import text
from cogs.games.cant_stop.tips import tips
from cogs.games.cant_stop.wording import (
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

USES_COLOURS = True

if TYPE_CHECKING:
    from cogs.games import GameView, cant_stop
    from rules.games.cant_stop.position import CantStop
    from rules.games.cant_stop.rules import Rules

    _board: GameView[CantStop, Rules] = cant_stop
