"""Why one move beats another, where the position shows it at a glance."""

from collections.abc import Callable, Iterable
from itertools import product

from rules.games.game import Move, Roll
from rules.games.shut_the_box.box import Box, Tiles, without
from rules.text.messages import Number, Percent, msg

SHUTS_THE_BOX = msg("It shuts the box.")


def why_better(box: Box, open_tiles: Tiles, best: Move, played: Move) -> str:
    """A message, or nothing where there is no one plain reason."""

    def risk(move: Move) -> float:
        left = open_tiles if move.throws else without(open_tiles, move.numbers)
        dice = move.numbers if move.throws else (1, 2) if box.allows_one_die(left) else (2,)
        return stuck_chance(dice, lambda roll: box.closings(left, roll))

    if best.throws:
        return safer(risk(best), risk(played))
    after_best, after_played = (without(open_tiles, move.numbers) for move in (best, played))
    if not after_best or not after_played:
        return SHUTS_THE_BOX if after_played else ""
    if reason := safer(risk(best), risk(played)):
        return reason
    lower, higher = box.score(after_best), box.score(after_played)
    if lower >= higher:
        return ""
    return msg(
        "The tiles that it leaves open score {lower}, not {higher}.",
        lower=Number(lower),
        higher=Number(higher),
    )


def stuck_chance(dice: Iterable[int], uses: Callable[[Roll], object]) -> float:
    """Of the next roll, thrown with the safest of these numbers of dice."""
    return min(
        sum(not uses(roll) for roll in product(range(1, 7), repeat=count)) / 6.0**count
        for count in dice
    )


def safer(risk: float, other_risk: float) -> str:
    if risk >= other_risk:
        return ""
    return msg(
        "With it, the next roll gets stuck {lower} of the time, not {higher}.",
        lower=Percent(risk),
        higher=Percent(other_risk),
    )
