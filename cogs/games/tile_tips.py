"""The lines of help that the games with tiles share."""

from collections.abc import Sequence

from cogs.kit.voice import tr, translate
from rules.games.game import Move
from rules.text.messages import msg

ADDING_UP = msg("Shut any open tiles that add up to the roll.")
ONE_DIE = msg("You may now roll one die instead of two, which makes small totals likelier.")


def for_pace(tip: str, offered: Sequence[Sequence[Move]]) -> str:
    if all(press[1:] for press in offered):
        return translate(tip) + " " + tr("The button also rolls again for you.")
    return translate(tip)
