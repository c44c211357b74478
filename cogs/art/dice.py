"""Dice, lying a little askew as if just thrown."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from cogs.art.palette import BLOOD, INK, WHITE, Colour, indexed, mix
from cogs.art.sketch import Sketch

UNTHROWN = 0
"""A face that shows only where a die will land."""

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_TILTS = (7, -9, 4, -5)


def put_dice(
    canvas: Image.Image,
    centre: tuple[int, int],
    faces: Sequence[int],
    size: int,
    ground: Colour,
    *,
    spoilt: bool = False,
) -> None:
    """In a row, each in a square of `size`. Those of a roll that could not be used are red."""
    left = centre[0] - size * len(faces) // 2
    for place, face in enumerate(faces):
        sprite, mask = _die(face, _TILTS[place], size, ground, spoilt)
        canvas.paste(sprite, (left + place * size, centre[1] - size // 2), mask)


@lru_cache(maxsize=96)
def _die(
    face: int, tilt: int, size: int, ground: Colour, spoilt: bool
) -> tuple[Image.Image, Image.Image]:
    sketch = Sketch(size, size)
    near, far, radius = size * 0.11, size * 0.89, size * 0.15
    shadow = mix(ground, INK, 0.45)
    if face == UNTHROWN:
        rim = size * 0.03
        sketch.slab((near, near, far, far), mix(ground, WHITE, 0.25), radius)
        sketch.slab((near + rim, near + rim, far - rim, far - rim), ground, radius - rim)
    else:
        body, pip = (BLOOD, WHITE) if spoilt else (WHITE, INK)
        depth = size * 0.04
        sketch.slab((near, near + depth, far + depth / 2, far + 1.6 * depth), shadow, radius)
        sketch.slab((near, near, far, far + depth / 2), mix(body, INK, 0.3), radius)
        sketch.slab((near, near - depth, far, far - depth), body, radius)
        for across, down in _pips(face):
            spot = size * (0.5 + 0.205 * across), size * (0.5 + 0.205 * down) - depth
            sketch.disc(spot, size * (0.105 if face == 1 else 0.074), pip)
    die = sketch.smooth(tilt)
    sprite = Image.new("RGB", die.size, ground)
    sprite.paste(die, mask=die)
    return indexed(sprite), die.getchannel("A").point(lambda share: 255 * (share > 0), "1")


def _pips(face: int) -> list[tuple[int, int]]:
    return [*(*_CORNERS, (-1, 0), (1, 0))[: face // 2 * 2], *[(0, 0)] * (face % 2)]
