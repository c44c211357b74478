"""The novice and the regular, who play by rules of thumb and never look at their rivals."""

from random import Random

from rules.games.cant_stop.mountain import RUNNERS, Climb, chance_of_any
from rules.games.cant_stop.position import ROLL, STOP, CantStop
from rules.games.game import Move

_RUNNER_COST = 1.5
"""In rolls, as `_effort` is."""
_ROLL_GAIN = 2.6
"""What the regular hopes to gain by one more good roll."""
_NOVICE_LAPSES = 0.5
_NOVICE_NERVE = 0.65
"""The chance that a novice who has lapsed rolls again."""


def regular(position: CantStop, seat: int) -> Move:
    if position.roll:
        return max(position.moves(seat), key=lambda move: _appeal(position, seat, move.numbers))
    if position.held_in(seat):
        return ROLL
    tops, markers = position.mountain.tops, position.markers[seat]
    if any(at == tops[column] for column, at in position.runners):
        return STOP
    at_risk = sum((at - markers[column]) * _effort(column) for column, at in position.runners)
    bust = float(position.bust_chance(seat))
    return STOP if bust * at_risk > (1 - bust) * _ROLL_GAIN else ROLL


def novice(position: CantStop, seat: int, chance: Random) -> Move:
    """A regular who often plays on a whim, though never so as to look broken."""
    if chance.random() < _NOVICE_LAPSES:
        if position.roll:
            return chance.choice(position.moves(seat))
        tops = position.mountain.tops
        climbing = sum(at < tops[column] for column, at in position.runners)
        if climbing == RUNNERS and not position.held_in(seat):
            return ROLL if chance.random() < _NOVICE_NERVE else STOP
    return regular(position, seat)


def _appeal(position: CantStop, seat: int, climb: Climb) -> float:
    """Steps count for more the nearer that they leave a column to its top."""
    room, running = position.room(seat), dict(position.runners)
    appeal = -_RUNNER_COST * len(set(climb).difference(running))
    for column in climb:
        room[column] -= 1
        appeal += _effort(column) * 2 ** (1 - room[column] * _effort(column) / 15)
    return appeal


def _effort(column: int) -> float:
    """The rolls that one step in this column takes, on average."""
    return 1 / float(chance_of_any(frozenset({column})))
