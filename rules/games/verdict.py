"""Whether luck or choices decided a game, judged from its players' reviews.

Skill can pass -100%, when the dice keep giving back chances that a player throws away. So players
are shown this verdict and what each decision cost, and never that sum.
"""

from enum import Enum, auto

from rules.games.coach import Mistake, Review, Unit

_COSTLY = {Unit.POINTS: 0.05, Unit.TURNS: 0.05, Unit.CHANCE: 0.5}
"""Anything less teaches nothing."""


class Verdict(Enum):
    LUCK = auto()
    MOSTLY_LUCK = auto()
    CHOICES = auto()


def costly(review: Review) -> list[Mistake]:
    """Costliest first."""
    return [mistake for mistake in review.mistakes if mistake.cost >= _least(review)]


def good_luck(review: Review) -> float:
    """Above zero if luck helped, whichever way the game is scored."""
    return -review.luck if review.low_is_good else review.luck


def of_one(review: Review) -> Verdict:
    """What did more to take one player's result away from par."""
    return _weigh(_given_up(review), abs(review.luck), review)


def between(winner: Review, loser: Review) -> Verdict:
    """What did more to put the winner ahead."""
    # The winner's luck, as a chance of winning, includes whatever the loser gave up.
    by_chance = winner.unit.unstaked is Unit.CHANCE
    dice = good_luck(winner) - (_given_up(loser) if by_chance else good_luck(loser))
    return _weigh(_given_up(loser) - _given_up(winner), dice, winner)


def _weigh(choices: float, dice: float, review: Review) -> Verdict:
    if choices < _least(review):
        return Verdict.LUCK
    return Verdict.CHOICES if choices > dice else Verdict.MOSTLY_LUCK


def _given_up(review: Review) -> float:
    return sum(mistake.cost for mistake in review.mistakes)


def _least(review: Review) -> float:
    return _COSTLY[review.unit.unstaked]
