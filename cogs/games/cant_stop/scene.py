"""What stands on the columns. The picture and the text board show the same."""

from typing import NamedTuple

from cogs.kit.voice import tr, tr_n, translate
from rules.games.cant_stop.position import CantStop
from rules.games.game import Roll
from rules.text.messages import msg

_HEADLINES = {
    "starting": msg("To roll"),
    "climbing": msg("Climbing"),
    "deciding": msg("Roll or stop?"),
    "held": msg("Must roll"),
    "bust": msg("Bust!"),
    "stop": msg("Stopped"),
    "timeout": msg("Out of time"),
    "won": msg("Wins!"),
}


class Attempt(NamedTuple):
    """The climb on show: the one under way, or else the one that has just ended."""

    seat: int
    runners: dict[int, int]
    """Heights by column. After a bust they have fallen, and after a stop there are none."""
    roll: Roll
    bust: bool
    headline: str
    stake: str


def state_of(position: CantStop) -> tuple[str, int]:
    """How the climb on show stands, and the steps that it has risked, lost or kept."""
    if position.seat is None:
        return "won", 0
    if position.last:
        return position.how_last_ended, position.last.steps
    at_risk = position.at_risk(position.seat)
    if not position.roll and position.held_in(position.seat):
        return "held", at_risk
    return "climbing" if position.roll else "deciding" if at_risk else "starting", at_risk


def attempt_shown(position: CantStop) -> Attempt:
    last, seat = position.last, position.seat
    state, steps = state_of(position)
    words = translate(_HEADLINES[state]), _stake(state, steps)
    if seat is None:
        return Attempt(min(position.playing, key=position.standing), {}, (), False, *words)
    if last is None:
        return Attempt(seat, dict(position.runners), position.roll, False, *words)
    if state == "bust":
        return Attempt(last.seat, dict(last.runners), last.roll, True, *words)
    return Attempt(last.seat, {}, (), False, *words)


def _stake(state: str, steps: int) -> str:
    if state == "won":
        return tr("Game over")
    if state == "bust":
        return tr_n("{count} step lost", "{count} steps lost", steps)
    if state in ("stop", "timeout"):
        return tr_n("{count} step kept", "{count} steps kept", steps)
    if not steps:
        return tr("Nothing at risk")
    return tr_n("{count} step at risk", "{count} steps at risk", steps)


def conquerors(position: CantStop, column: int) -> list[int]:
    top = position.mountain.tops[column]
    return [seat for seat, heights in enumerate(position.markers) if heights[column] == top]
