"""Computer players, hints and reviews for High Rollers."""

from collections.abc import Sequence
from random import Random

from rules.games import duel
from rules.games.coach import Advice, Choice, Level, Review, Unit
from rules.games.game import Move
from rules.games.high_rollers.position import PASS, ROLL, HighRollers
from rules.games.high_rollers.solver import chance_after, match_chance, usable_chance
from rules.games.match import Step

UNIT = Unit.POT
NOVICE_PASSES = 0.2
"""How often a novice passes, whatever the box holds."""
REGULAR_ROLLS_FROM = 0.75
"""A regular passes when the chance of a usable roll is lower, and overlooks the markers."""
_ROUNDING = 1e-11


def choose(position: HighRollers, seat: int, level: Level, chance: Random) -> Move:
    moves = position.moves(seat)
    if level is Level.EXPERT:
        return _choices(position)[0].move
    if position.roll:
        return chance.choice(moves) if level is Level.NOVICE else moves[0]
    if level is Level.NOVICE:
        passes = chance.random() < NOVICE_PASSES
    else:
        passes = usable_chance(position.open) < REGULAR_ROLLS_FROM
    return PASS if passes and position.may_pass else ROLL


def advise(position: HighRollers, seat: int) -> Advice:
    return Advice(_choices(position), UNIT, duel.outlook(match_chance(position, seat)))


def review(steps: Sequence[Step], seat: int) -> Review:
    return duel.review(steps, seat, match_chance, _choices)


def _choices(position: HighRollers) -> tuple[Choice, ...]:
    moves = position.moves(position.seat)
    return duel.ranked({move: chance_after(position, move) for move in moves}, _ROUNDING)
