"""A wooden box: rows of tiles hinged on brass rods, above a tray of felt."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image

from cogs.art.frame import RIM, WIDTH, framed, plank
from cogs.art.palette import (
    BLOOD,
    BRASS,
    FELT,
    FELT_LIGHT,
    FELT_SHADE,
    MAPLE,
    OAK,
    PLAYERS,
    RECESS,
    WALNUT,
    WHITE,
    mix,
)
from cogs.art.sketch import Sketch, star

_RAIL = 12
_MARGIN = 8


class Build(NamedTuple):
    """The proportions of a box."""

    row_height: int = 164
    felt_height: int = 184
    rows: int = 1

    @property
    def felt_top(self) -> int:
        return RIM + _MARGIN + self.rows * self.row_height + _RAIL

    @property
    def felt_middle(self) -> int:
        return self.felt_top + self.felt_height // 2

    @property
    def height(self) -> int:
        return self.felt_top + self.felt_height + RIM


def draw_box(
    build: Build,
    rows: Sequence[Sequence[int]],
    open_tiles: Collection[int],
    *,
    costly: bool = False,
    festive: bool = False,
) -> Image.Image:
    """A new canvas. Rows run from the back, and a tile shows its number without the sign.

    The open tiles of a turn that has ended are `costly`, and a `festive` box has confetti.
    """
    canvas = _empty_box(build, festive).copy()
    for depth, row in enumerate(rows):
        pitch = (WIDTH - 2 * RIM - _MARGIN) // len(row)
        left, top = (WIDTH - pitch * len(row)) // 2, RIM + _MARGIN + depth * build.row_height
        for place, tile in enumerate(row):
            if tile in open_tiles:
                sprite = _open_tile(abs(tile), pitch, build.row_height, costly)
            else:
                sprite = _shut_tile(abs(tile), pitch, build.row_height)
            canvas.paste(sprite, (left + place * pitch, top))
    return canvas


@lru_cache(maxsize=6)
def _empty_box(build: Build, festive: bool) -> Image.Image:
    inside = Image.new("RGB", (WIDTH, build.height), RECESS)
    for depth in range(build.rows):
        rod = _slot(WIDTH, build.row_height).smooth()
        inside.paste(rod, (0, RIM + _MARGIN + depth * build.row_height))
    felt = Sketch(WIDTH, build.felt_height, FELT, zoom=2)
    if festive:
        _celebrate(felt, build.felt_height)
    for reach, shade in ((9, 1 / 6), (6, 3 / 6), (3, 5 / 6)):
        felt.slab((0, 0, WIDTH, reach), mix(FELT, FELT_SHADE, shade))
    inside.paste(felt.smooth(), (0, build.felt_top))
    inside.paste(plank(WIDTH, _RAIL, seed=9), (0, build.felt_top - _RAIL))
    return framed(inside)


def _celebrate(felt: Sketch, height: int) -> None:
    centre = WIDTH / 2, height / 2
    tips = star(centre, [WIDTH] * 40, turned=4.5)
    for one, other in zip(tips[::2], tips[1::2], strict=True):
        felt.polygon([centre, one, other], mix(FELT, FELT_LIGHT, 2 / 3))
    scatter = Random(7)
    colours = [BRASS, WHITE, *PLAYERS.values()]
    for n in range(44):
        # Along the top and the bottom, clear of the dice and the words.
        inset = scatter.uniform(0.04, 0.13) * height
        spot = RIM + 15.6 * n + scatter.uniform(0, 12), inset + 6 if n % 2 else height - inset
        radii = [height / 20, height / 46] * 5 if n % 3 == 0 else [height / 34] * 4
        felt.polygon(star(spot, radii, scatter.uniform(0, 90)), scatter.choice(colours))


def _hinge(height: int) -> int:
    return round(height * 0.68)


def _slot(width: int, height: int) -> Sketch:
    sketch = Sketch(width, height, RECESS)
    sketch.slab((0, _hinge(height) - 4, width, _hinge(height) + 4), mix(RECESS, BRASS, 4 / 7))
    sketch.slab((0, _hinge(height) - 3, width, _hinge(height)), BRASS)
    return sketch


def _numeral_size(number: int, width: int, height: int) -> float:
    return min(width * (0.92 if number < 10 else 0.68), height * 0.56)


@lru_cache(maxsize=96)
def _open_tile(number: int, width: int, height: int, costly: bool) -> Image.Image:
    sketch = _slot(width, height)
    foot = _hinge(height) + height * 0.12
    sketch.slab((3, 4, width - 3, foot), OAK, 9)
    sketch.slab((3, 0, width - 3, foot - 7), mix(OAK, MAPLE, 5 / 6), 9)
    sketch.slab((6, 2, width - 6, foot - 11), MAPLE, 7)
    size = _numeral_size(number, width, height)
    sketch.write((width / 2, (foot - 7) / 2), str(number), size, BLOOD if costly else RECESS)
    return sketch.sprite()


@lru_cache(maxsize=64)
def _shut_tile(number: int, width: int, height: int) -> Image.Image:
    """Flipped forward over the rod, leaving its number faint on the wall behind."""
    sketch = _slot(width, height)
    top = _hinge(height) - height * 0.08
    sketch.write((width / 2, top / 2), str(number), min(width, top) * 0.52, WALNUT)
    sketch.slab((3, top + 4, width - 3, height - 3), mix(RECESS, WALNUT, 4 / 7), 7)
    sketch.slab((3, top, width - 3, height - 9), mix(WALNUT, OAK, 0.4), 7)
    sketch.slab((6, top + 3, width - 6, height - 12), mix(WALNUT, OAK, 0.1), 5)
    return sketch.sprite()
