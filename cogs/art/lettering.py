"""Digits and seat letters, set from cached glyphs. The built-in font has only ASCII."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from cogs.art.palette import Colour, indexed
from cogs.art.sketch import BOLDNESS, Sketch, font

_MEASURED_AT = 200
_SHRINK_BY = 6


class Style(NamedTuple):
    size: int
    colour: Colour
    ground: Colour
    """What the edges of the letters blend into."""


def width_of(text: str, size: int) -> int:
    return round(sum(map(_advance, text)) * size)


def write(canvas: Image.Image, left: int, middle: int, text: str, style: Style) -> None:
    x = float(left)
    for letter in text:
        advance = _advance(letter) * style.size
        if letter != " ":
            sprite, mask = _glyph(letter, style)
            corner = round(x + (advance - sprite.width) / 2), middle - sprite.height // 2
            canvas.paste(sprite, corner, mask)
        x += advance


def write_centred(
    canvas: Image.Image, centre: tuple[int, int], text: str, style: Style, room: int
) -> None:
    """In smaller letters if it would be wider than `room`."""
    while width_of(text, style.size) > room and style.size > _SHRINK_BY:
        style = style._replace(size=style.size - _SHRINK_BY)
    write(canvas, centre[0] - width_of(text, style.size) // 2, centre[1], text, style)


@lru_cache(maxsize=128)
def _advance(letter: str) -> float:
    return font(_MEASURED_AT).getlength(letter) / _MEASURED_AT + 1.5 * BOLDNESS


@lru_cache(maxsize=384)
def _glyph(letter: str, style: Style) -> tuple[Image.Image, Image.Image]:
    width, height = round(_advance(letter) * style.size) + 4, round(style.size * 0.62) * 2
    sketch = Sketch(width, height, (0, 0, 0))
    sketch.write((width / 2, height / 2), letter, style.size, (255, 255, 255))
    cover = sketch.smooth().convert("L")
    glyph = Image.new("RGB", cover.size, style.ground)
    glyph.paste(style.colour, mask=cover)
    return indexed(glyph), cover.point(lambda share: 255 * (share > 16), "1")
