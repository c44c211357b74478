"""Playing pieces. A seat's marker has its own shape and letter, so colour is never needed."""

from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from PIL import Image

from cogs.art.palette import NIGHT, WHITE, Colour, indexed
from cogs.art.sketch import Point, Sketch, star


def letter_of(seat: int) -> str:
    return ascii_uppercase[seat]


class Piece(NamedTuple):
    shape: str
    """`circle`, `square`, `diamond` or `hexagon` for a marker, or else `runner` or `cross`."""
    colour: Colour = WHITE
    letter: str = ""


RUNNER = Piece("runner")
FALLEN_RUNNER = Piece("cross")

# Outlines in a square from -1 to 1.
_PAWN = [*star((0, -0.52), [0.5] * 24)[:10], (0.42, 0.36), (0.8, 0.72), (0.8, 0.98)]
_CROSS = [(0, -0.4), (0.55, -0.95), (0.95, -0.55)]
_OUTLINES: dict[str, list[Point]] = {
    "circle": star((0, 0), [0.97] * 32),
    "square": [(-0.86, -0.86), (0.86, -0.86), (0.86, 0.86), (-0.86, 0.86)],
    "diamond": star((0, 0), [1.12] * 4),
    "hexagon": star((0, 0), [1.04] * 6, turned=30),
    "runner": [*_PAWN, *((-x, y) for x, y in reversed(_PAWN))],
    "cross": [
        (x * cos - y * sin, x * sin + y * cos)
        for cos, sin in ((1, 0), (0, 1), (-1, 0), (0, -1))
        for x, y in _CROSS
    ],
}


def outline(piece: Piece) -> list[Point]:
    return _OUTLINES[piece.shape]


def marker(seat: int, colour: Colour) -> Piece:
    return Piece(("circle", "square", "diamond", "hexagon")[seat], colour, letter_of(seat))


def lay(ground: Image.Image, piece: Piece, centre: Sequence[float], size: int) -> None:
    image = _drawn(piece, size)
    corner = round(centre[0] - image.width / 2), round(centre[1] - image.height / 2)
    if ground.mode == "RGBA":
        ground.alpha_composite(image, corner)
    else:
        ground.paste(image, corner, image)


def shared_plate(pieces: Sequence[Piece], width: int, height: int) -> Image.Image:
    """For up to four on one spot. Each fills its part, since small pieces cannot be told apart."""
    sketch, rim = Sketch(width, height), 3
    sketch.slab((0, 0, width, height), NIGHT, 9)
    across, down = (2, 2) if len(pieces) == 4 else (len(pieces), 1)
    wide, high = (width - rim) / across - rim, (height - rim) / down - rim
    for n, piece in enumerate(pieces):
        left, top = rim + n % across * (wide + rim), rim + n // across * (high + rim)
        x, y = left + wide / 2, top + high / 2
        sketch.slab((left, top, left + wide, top + high), piece.colour, 5)
        if piece.letter:
            sketch.write((x, y), piece.letter, min(wide * 1.4, high * 1.15), NIGHT)
        else:
            reach = min(wide, high) / 2 - 1
            sketch.polygon([(x + a * reach, y + b * reach) for a, b in outline(piece)], NIGHT)
    return sketch.smooth()


@lru_cache(maxsize=48)
def badge(piece: Piece, size: int, ground: Colour) -> Image.Image:
    """A sprite of one piece alone."""
    sprite = Image.new("RGB", _drawn(piece, size).size, ground)
    lay(sprite, piece, (sprite.width / 2, sprite.height / 2), size)
    return indexed(sprite)


@lru_cache(maxsize=128)
def _drawn(piece: Piece, size: int) -> Image.Image:
    side = size + 8
    sketch = Sketch(side, side)
    middle, reach = side / 2, size / 2 - 1
    corners = [(middle + x * reach, middle + y * reach) for x, y in _OUTLINES[piece.shape]]
    sketch.line([*corners, corners[0]], NIGHT, 4)
    sketch.polygon(corners, piece.colour)
    if piece.letter:
        sketch.write((middle, middle), piece.letter, size * 0.66, NIGHT)
    return sketch.smooth()
