"""How Shut the Box looks."""

from typing import TYPE_CHECKING

from cogs.games.shut_the_box.drawing import picture
from cogs.games.shut_the_box.guide import guide
from cogs.games.shut_the_box.pages import pages
from cogs.games.shut_the_box.plain import text
from cogs.games.shut_the_box.tips import tips
from cogs.games.shut_the_box.wording import (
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
    from cogs.games import GameView, shut_the_box
    from rules.games.shut_the_box.position import ShutTheBox
    from rules.games.shut_the_box.rules import Rules

    _board: GameView[ShutTheBox, Rules] = shut_the_box
