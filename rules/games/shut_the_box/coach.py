"""The strategy of Shut the Box, as `rules.games.coach.Coach` describes it.

One turn is solved exactly. Alone, the expert plays it for the lowest expected score. Against rivals
it plays for the pot, because a house that played for its average could be beaten for a profit.
"""

from random import Random

from rules.games.coach import Level
from rules.games.game import Move
from rules.games.shut_the_box.advice import advise, for_score
from rules.games.shut_the_box.position import ShutTheBox
from rules.games.shut_the_box.review import par, review, review_in_parts

__all__ = ["advise", "choose", "par", "review", "review_in_parts"]

LAPSES = {Level.NOVICE: 0.6, Level.REGULAR: 0.22}
"""How often a level misses the move with the best expected score, and picks any other."""


def choose(position: ShutTheBox, seat: int, level: Level, chance: Random) -> Move:
    moves = position.moves(seat)
    if len(moves) == 1:
        return moves[0]
    if level is Level.EXPERT:
        return advise(position, seat).choices[0].move
    best, *others = (choice.move for choice in for_score(position, seat).choices)
    return chance.choice(others) if chance.random() < LAPSES[level] else best
