"""A line of help for each kind of decision in Can't Stop."""

from collections.abc import Sequence

from cogs.kit.voice import tr
from rules.games.cant_stop.mountain import RUNNERS
from rules.games.cant_stop.position import CantStop
from rules.games.game import Move, no_dice


def tips(position: CantStop, seat: int, offered: Sequence[Sequence[Move]]) -> dict[str, str]:
    if not (position.roll or position.runners):
        return {"roll": tr("You roll four dice and pair them. Each pair's sum is a column.")}
    quick = any(press[1:] for press in offered)
    if position.roll and not quick:
        return {"climb": tr("Each column that you climb takes one of your three white runners.")}
    # At the quick pace, the choice to roll or stop is made before the climb is shown.
    climbed = [position.play(seat, press[0], no_dice) for press in offered] if quick else [position]
    found = {}
    if quick:
        found["climb"] = tr(
            "A button moves a white runner one step up each column that it names. Then it stops "
            "and keeps the steps, or rolls again. A bust would lose them."
        )
    elif offered[1:]:
        found["stop"] = tr("Stop to keep this turn's steps, or roll again and risk them for more.")
    if any(len(after.runners) == RUNNERS for after in climbed):
        found["all-out"] = tr(
            "You have only three runners. Once all are out, a roll that fits none of their "
            "columns is a bust."
        )
    if any(after.held_in(seat) for after in climbed):
        found["held"] = tr("You cannot stop while a runner stands on a rival's marker.")
    tops = position.mountain.tops
    if any(at == tops[column] for after in climbed for column, at in after.runners):
        found["top"] = tr("A runner at the top conquers its column only when you stop.")
    return found
