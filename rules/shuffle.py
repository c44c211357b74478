"""Drawing lots with the sealed dice."""

from collections.abc import Iterable
from typing import TypeVar

from rules.dice import Dice

MOST_LOTS = 256
"""A die is made from one byte, so it has no more sides than this."""

_Lot = TypeVar("_Lot")


def shuffled(lots: Iterable[_Lot], dice: Dice, salt: str, seat: int = 0) -> tuple[_Lot, ...]:
    """Every order is equally likely.

    Die `n` of `seat` has a side for each lot that is left, in their first order, and takes one.
    """
    hat = list(lots)
    if len(hat) > MOST_LOTS:
        raise ValueError(f"at most {MOST_LOTS} lots can be drawn")
    return tuple(hat.pop(dice.die(salt, seat, n, sides=len(hat)) - 1) for n in range(len(hat)))
