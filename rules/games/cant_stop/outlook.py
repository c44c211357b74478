"""The solver's gains, in the units that people read."""

from typing import NamedTuple, Self

import numpy as np

from rules.games.cant_stop.position import CantStop
from rules.games.cant_stop.turn import turn_of
from rules.games.cant_stop.worth import Climber, fitted_paces, fitted_race, turns_to_go
from rules.games.coach import Choice


class Outlook(NamedTuple):
    """How things stand for the climber, with best play from here."""

    choices: tuple[Choice, ...]
    prospect: float
    """The chance of winning in %, or if alone, the turns still to play, this one included."""

    @classmethod
    def of(cls, position: CantStop, seat: int) -> Self:
        turn = turn_of(position, seat)
        gains = turn.gains(position, seat)
        best = max(gains.values())
        choices = tuple(
            Choice(move, percent_or_turns(position, best - gain)) for move, gain in gains.items()
        )
        value = min(turn.worth.bust + best, turn.worth.win)
        return cls(choices, 1 - value if is_solo(position) else 100 * value)


def is_solo(position: CantStop) -> bool:
    return len(position.markers) == 1


def percent_or_turns(position: CantStop, gain: float) -> float:
    return gain if is_solo(position) else 100 * gain


def winning_chance(position: CantStop, seat: int) -> float:
    """In %, for any seat of an unfinished game with rivals. The seats' chances add up to 100."""
    climbing = position.seat
    if climbing is None or seat not in position.playing:
        return 0
    taken = Outlook.of(position, climbing).prospect
    if seat == climbing:
        return taken
    mountain, players = position.mountain, len(position.playing)
    order = sorted(position.playing, key=lambda other: (other - climbing) % len(position.markers))
    turns = [
        turns_to_go(
            Climber.among(mountain, position.markers, other, position.closed),
            fitted_paces(mountain),
        )
        + place / players  # each place further from the dice costs a share of a turn
        for place, other in enumerate(order[1:])
    ]
    strengths = fitted_race(players).threat(np.array(turns, np.float32))
    return (100 - taken) * float(strengths[order.index(seat) - 1] / strengths.sum())
