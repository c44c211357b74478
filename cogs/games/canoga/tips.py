"""A line of help for each kind of decision in Canoga."""

from collections.abc import Sequence

from cogs.games import tile_tips
from cogs.kit.voice import tr, translate
from rules.games.canoga.boxes import ROLL_ONE
from rules.games.canoga.position import Canoga
from rules.games.game import Move
from rules.text.messages import msg

_REOPENING = msg(
    "A red button reopens your rival's tiles that add up to the roll. Reopen their last shut "
    "tile, and you win the game."
)


def tips(position: Canoga, seat: int, offered: Sequence[Sequence[Move]]) -> dict[str, str]:
    moves = position.moves(seat)
    if ROLL_ONE in moves:
        return {"one-die": translate(tile_tips.ONE_DIE)}
    if not position.roll:
        return {"roll": tr("Shut all your own tiles to win. You roll until you cannot use a roll.")}
    verbs = {move.verb for move in moves}
    words = {"reopen": _REOPENING, "shut": tile_tips.ADDING_UP}
    return {verb: tile_tips.for_pace(words[verb], offered) for verb in words if verb in verbs}
