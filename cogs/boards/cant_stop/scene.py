"""What stands on the columns. The picture and the text board show the same."""

from typing import NamedTuple

from rules.cant_stop.position import CantStop
from rules.game import Roll
from rules.words import count


class Attempt(NamedTuple):
    """The climb on show: the one under way, or else the one that has just ended."""

    seat: int
    runners: dict[int, int]
    """Heights by column. After a bust they have fallen, and after a stop there are none."""
    roll: Roll
    bust: bool
    headline: str
    stake: str


def attempt_shown(position: CantStop) -> Attempt:
    last, seat = position.last, position.seat
    if seat is None:
        winner = min(position.playing, key=position.standing)
        return Attempt(winner, {}, (), False, "Wins!", "Game over")
    if last is None:
        at_risk = position.at_risk(seat)
        headline = "Climbing" if position.roll else "Roll or stop?" if at_risk else "To roll"
        stake = f"{count(at_risk, 'step')} at risk" if at_risk else "Nothing at risk"
        return Attempt(seat, dict(position.runners), position.roll, False, headline, stake)
    if last.how == "bust":
        lost = f"{count(last.steps, 'step')} lost"
        return Attempt(last.seat, dict(last.runners), last.roll, True, "Bust!", lost)
    headline = "Stopped" if last.how == "stop" else "Out of time"
    return Attempt(last.seat, {}, (), False, headline, f"{count(last.steps, 'step')} kept")


def conquerors(position: CantStop, column: int) -> list[int]:
    top = position.mountain.tops[column]
    return [seat for seat, heights in enumerate(position.markers) if heights[column] == top]
