"""Computer players, hints and reviews for High Rollers."""

from collections.abc import Sequence
from random import Random

from rules.games import duel
from rules.games.coach import WINS_AT_ONCE, Advice, Choice, Level, Review, Unit
from rules.games.game import Move
from rules.games.high_rollers.position import PASS, ROLL, HighRollers
from rules.games.high_rollers.solver import chance_after, match_chance, usable_chance
from rules.games.match import Step
from rules.text.messages import Percent, msg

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
    return duel.review(steps, seat, match_chance, _choices, why_better)


def why_better(position: HighRollers, best: Move, played: Move) -> str:
    """A message, or nothing where there is no one plain reason."""
    seat = position.seat
    if position.roll:
        wins = position.decided(best).won(seat) > position.decided(played).won(seat)
        return WINS_AT_ONCE if wins else ""
    usable = usable_chance(position.open)
    if best == PASS and usable < REGULAR_ROLLS_FROM:
        return msg(
            "{share} of rolls could not be used, and passing gives that risk to the rival.",
            share=Percent(1 - usable),
        )
    if best == ROLL and usable >= REGULAR_ROLLS_FROM:
        return msg("{share} of rolls could be used.", share=Percent(usable))
    return ""


def _choices(position: HighRollers) -> tuple[Choice, ...]:
    moves = position.moves(position.seat)
    return duel.ranked({move: chance_after(position, move) for move in moves}, _ROUNDING)
