"""The chance of winning one game with best play by both, were there no limit of turns.

`solved.bin` holds it for whoever is about to roll, for every pair of boxes. `_generate.py` made it.
"""

from functools import cache
from importlib.resources import files

from rules.games.canoga.boxes import BOX, Boxes
from rules.games.game import Move
from rules.games.shut_the_box.box import Tiles

FILE = "solved.bin"
BYTES = 3
"""Of each chance, the lowest first."""
CERTAIN = (1 << 8 * BYTES) - 1
TOTALS = {
    1: dict.fromkeys(range(1, 7), 1 / 6),
    2: {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)},
}
"""The chance of each total, by the number of dice."""

ROUNDING = 1 / CERTAIN
"""Chances that differ by no more than this may be equal."""


def win_chance(boxes: Boxes) -> float:
    """Before the roll."""
    start = BYTES * (_bits(boxes.own) << BOX.tiles | _bits(boxes.rival))
    return int.from_bytes(_table()[start : start + BYTES], "little") / CERTAIN


def chance_after(boxes: Boxes, move: Move) -> float:
    """Of the player who makes this move, which may be a roll."""
    if not move.throws:
        return 1.0 if boxes.won_by(move) else win_chance(boxes.after(move))
    if len(boxes.throws()) == 1:
        return win_chance(boxes)
    totals = TOTALS[move.numbers[0]]
    return sum(chance * chance_with(boxes, total) for total, chance in totals.items())


def chance_with(boxes: Boxes, total: int) -> float:
    """Of the player who has rolled this total."""
    chances = [chance_after(boxes, use) for use in boxes.uses((total,))]
    return max(chances) if chances else 1 - win_chance(boxes.turned)


@cache  # bounded: there are 512 sets of tiles
def _bits(tiles: Tiles) -> int:
    return sum(1 << tile - 1 for tile in tiles)


@cache
def _table() -> bytes:
    return files("rules.games.canoga").joinpath(FILE).read_bytes()
