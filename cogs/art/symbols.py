"""What a picture shows in place of words, so that it is the same in every language."""

from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image, ImageChops

from cogs.art.lettering import Style, width_of, write
from cogs.art.palette import Colour, indexed
from cogs.art.pieces import FALLEN_RUNNER, RUNNER, outline
from cogs.art.sketch import Point, Sketch, star

Symbol = Literal[
    "coin", "cross", "crown", "flag", "hourglass", "no-entry", "runner", "shield", "star", "tile"
]

_SYMBOL_SIZE, _GAP = 0.92, 0.2
"""As shares of the size of the digits."""
_SHRINK_BY = 6


def _mirrored(right: list[Point]) -> list[Point]:
    return [*right, *((-x, y) for x, y in reversed(right))]


_HALF_DISC = star((0, 0), [0.66] * 32)[-3:] + star((0, 0), [0.66] * 32)[:12]

# In a square from -1 to 1. Any outlines after the first are holes in it.
_OUTLINES: dict[Symbol, list[list[Point]]] = {
    "coin": [star((0, 0), [0.95] * 32), star((0, 0), [0.5] * 4)],
    "cross": [[(0.85 * x, 0.85 * y) for x, y in outline(FALLEN_RUNNER)]],
    "crown": [_mirrored([(0, -0.85), (0.42, -0.05), (0.98, -0.6), (0.75, 0.75)])],
    "flag": [[(-0.7, -0.95), (0.9, -0.35), (-0.45, 0.2), (-0.45, 0.95), (-0.7, 0.95)]],
    "hourglass": [
        _mirrored([(0.7, -0.92), (0.7, -0.6), (0.14, 0), (0.7, 0.6), (0.7, 0.92)]),
        _mirrored([(0.46, -0.7), (0.2, -0.4)]),
    ],
    "no-entry": [star((0, 0), [0.9] * 32), _HALF_DISC, [(-x, -y) for x, y in _HALF_DISC]],
    "runner": [outline(RUNNER)],
    "shield": [_mirrored([(0, -0.98), (0.8, -0.7), (0.78, 0.1), (0.5, 0.62), (0, 0.98)])],
    "star": [star((0, 0.08), [1.04, 0.47] * 5)],
    "tile": [
        _mirrored([(0.35, -0.92), (0.52, -0.85), (0.6, -0.68), (0.6, 0.92)]),
        _mirrored([(0.6, 0.5), (0.6, 0.62)]),
    ],
}


class Figure(NamedTuple):
    """A symbol, some digits, or one followed by the other."""

    symbol: Symbol | None = None
    digits: str = ""


def numeral(number: int) -> str:
    """Grouped with spaces, which no language takes for a decimal point."""
    return f"{number:,}".replace(",", " ")


def total_of(roll: tuple[int, ...]) -> Figure:
    """To stand after the dice."""
    return Figure(digits=f"= {sum(roll) or '?'}")


def put_figure(
    canvas: Image.Image, centre: tuple[int, int], figure: Figure, style: Style, room: int
) -> None:
    """Smaller, if it would be wider than `room`."""
    while (width := _width(figure, style.size)) > room and style.size > _SHRINK_BY:
        style = style._replace(size=style.size - _SHRINK_BY)
    left = centre[0] - width // 2
    if figure.symbol:
        sprite, mask = _sprite(figure.symbol, round(style.size * _SYMBOL_SIZE), *style[1:])
        canvas.paste(sprite, (left, centre[1] - sprite.height // 2), mask)
    digits_at = left + width - width_of(figure.digits, style.size)
    write(canvas, digits_at, centre[1], figure.digits, style)


def _width(figure: Figure, size: int) -> int:
    before = _SYMBOL_SIZE + _GAP * bool(figure.digits) if figure.symbol else 0
    return round(before * size) + width_of(figure.digits, size)


@lru_cache(maxsize=64)
def _sprite(
    symbol: Symbol, size: int, colour: Colour, ground: Colour
) -> tuple[Image.Image, Image.Image]:
    sketch, half = Sketch(size, size, ground), size / 2
    for hole, corners in enumerate(_OUTLINES[symbol]):
        paint = ground if hole else colour
        sketch.polygon([(half + x * half, half + y * half) for x, y in corners], paint)
    sprite = sketch.smooth()
    cover = ImageChops.difference(sprite, Image.new("RGB", sprite.size, ground)).convert("L")
    return indexed(sprite), cover.point(lambda share: 255 * (share > 8), "1")
