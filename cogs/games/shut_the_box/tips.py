"""A line of help for each kind of decision in Shut the Box."""

from collections.abc import Sequence

from cogs.games import tile_tips
from cogs.kit.voice import tr, translate
from rules.games.game import Move
from rules.games.shut_the_box.position import ROLL_ONE, ShutTheBox
from rules.text.messages import msg

_SHUTTING = {
    "any": tile_tips.ADDING_UP,
    "dice": msg("Shut the tile for the total, or both tiles that the dice show."),
    "one-tile": msg("Shut one tile: the number on a die, or the total."),
}


def tips(position: ShutTheBox, seat: int, offered: Sequence[Sequence[Move]]) -> dict[str, str]:
    box, turn = position.box, position.current(seat)
    if turn.roll:
        found = {"shut": tile_tips.for_pace(_SHUTTING[box.closing], offered)}
        if any(tile < 0 for press in offered for tile in press[0].numbers):
            found["back-row"] = tr("Shutting a front tile frees the one behind it.")
    elif ROLL_ONE in position.moves(seat):
        found = {"one-die": translate(tile_tips.ONE_DIE)}
    elif turn.open == box.at_start:
        found = {
            "roll": tr(
                "Your turn starts with a fresh box. Each roll shuts tiles, and those left open "
                "count against you."
            )
        }
    else:
        found = {}
    if turn.open != box.at_start:
        found["stuck"] = tr("Your turn goes on until a roll can shut nothing.")
    return found
