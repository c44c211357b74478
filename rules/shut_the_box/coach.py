"""The strategy of Shut the Box, as `rules.coach.Coach` describes it."""

from random import Random

from rules.coach import Level
from rules.game import Move
from rules.shut_the_box.advice import advise, for_score
from rules.shut_the_box.position import ShutTheBox
from rules.shut_the_box.review import review

__all__ = ["advise", "choose", "review"]

LAPSES = {Level.NOVICE: 0.8, Level.REGULAR: 0.3}
"""How often a level picks any move at all. Otherwise it plays for the expected score."""


def choose(position: ShutTheBox, seat: int, level: Level, chance: Random) -> Move:
    moves = position.moves(seat)
    if len(moves) == 1:
        return moves[0]
    if level is Level.EXPERT:
        return advise(position, seat).choices[0].move
    if chance.random() < LAPSES[level]:
        return chance.choice(moves)
    return for_score(position, seat).choices[0].move
