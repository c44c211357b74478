"""Every step of a game, from its table's log."""

from collections.abc import Sequence

from rules.contest import Entry
from rules.dice import Dice
from rules.games.coach import InParts
from rules.games.match import Step
from rules.table import replay


def steps_in_parts(log: Sequence[Entry], dice: Dice) -> InParts[list[Step]]:
    steps: list[Step] = []
    for outcome in replay(log, dice):
        steps += outcome.steps
        yield
    return steps
