"""A wooden box: rows of tiles hinged on brass rods, above a tray of felt."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image

from cogs.art.confetti import scatter, sunburst
from cogs.art.frame import RIM, WIDTH, framed, plank
from cogs.art.palette import (
    BLOOD,
    BRASS,
    FELT,
    FELT_SHADE,
    MAPLE,
    OAK,
    RECESS,
    WALNUT,
    Colour,
    mix,
)
from cogs.art.sketch import Area, Sketch, star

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

    The tiles left open by a turn are `costly`. A `festive` box has stars and confetti.
    """
    canvas = _empty_box(build, festive).copy()
    for depth, row in enumerate(rows):
        pitch = (WIDTH - 2 * RIM - _MARGIN) // len(row)
        left, top = (WIDTH - pitch * len(row)) // 2, RIM + _MARGIN + depth * build.row_height
        for place, tile in enumerate(row):
            if tile in open_tiles:
                sprite = _open_tile(abs(tile), pitch, build.row_height, costly)
            else:
                sprite = _shut_tile(abs(tile), pitch, build.row_height, festive)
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
        height = build.felt_height
        sunburst(felt, (WIDTH / 4, height / 2))
        # Along the top and the bottom, clear of the dice and the words.
        spots = ((RIM + 16 * n, height * (0.11 if n % 2 else 0.93)) for n in range(44))
        scatter(felt, spots, height / 20)
    for reach, shade in ((9, 1 / 6), (6, 3 / 6), (3, 5 / 6)):
        felt.slab((0, 0, WIDTH, reach), mix(FELT, FELT_SHADE, shade))
    inside.paste(felt.smooth(), (0, build.felt_top))
    inside.paste(plank(WIDTH, _RAIL, seed=9), (0, build.felt_top - _RAIL))
    return framed(inside)


def _hinge(height: int) -> int:
    return round(height * 0.68)


def _slot(width: int, height: int) -> Sketch:
    sketch = Sketch(width, height, RECESS)
    sketch.slab((0, _hinge(height) - 4, width, _hinge(height) + 4), mix(RECESS, BRASS, 4 / 7))
    sketch.slab((0, _hinge(height) - 3, width, _hinge(height)), BRASS)
    return sketch


def _grain(sketch: Sketch, seed: int, area: Area, colour: Colour) -> None:
    grain = Random(seed)
    left, top, right, bottom = area
    for x in range(round(left), round(right) - 2, 7):
        start, end = (top + (bottom - top) * (half + grain.random() * 0.4) for half in (0, 0.6))
        across = x + grain.randrange(3)
        sketch.slab((across, round(start), across + grain.choice((1, 2)), round(end)), colour)


def _numeral_size(number: int, width: int, height: int) -> float:
    return min(width * (0.92 if number < 10 else 0.68), height * 0.56)


@lru_cache(maxsize=96)
def _open_tile(number: int, width: int, height: int, costly: bool) -> Image.Image:
    sketch = _slot(width, height)
    foot = _hinge(height) + height * 0.12
    sketch.slab((3, 4, width - 3, foot), OAK, 9)
    sketch.slab((3, 0, width - 3, foot - 7), mix(OAK, MAPLE, 5 / 6), 9)
    sketch.slab((6, 2, width - 6, foot - 11), MAPLE, 7)
    _grain(sketch, number, (9, 6, width - 9, foot - 15), mix(OAK, MAPLE, 11 / 12))
    size = _numeral_size(number, width, height)
    sketch.write((width / 2, (foot - 7) / 2), str(number), size, BLOOD if costly else RECESS)
    return sketch.sprite()


@lru_cache(maxsize=64)
def _shut_tile(number: int, width: int, height: int, gilded: bool) -> Image.Image:
    """Flipped forward over the rod, leaving its number faint on the wall behind."""
    sketch = _slot(width, height)
    top = _hinge(height) - height * 0.08
    if gilded:
        reach = min(width, top) * 0.36
        sketch.polygon(star((width / 2, top / 2), [reach, reach * 0.45] * 5), BRASS)
    else:
        sketch.write((width / 2, top / 2), str(number), min(width, top) * 0.52, WALNUT)
    sketch.slab((3, top + 4, width - 3, height - 3), mix(RECESS, WALNUT, 4 / 7), 7)
    sketch.slab((3, top, width - 3, height - 9), mix(WALNUT, OAK, 0.4), 7)
    sketch.slab((6, top + 3, width - 6, height - 12), mix(WALNUT, OAK, 0.2), 5)
    _grain(sketch, number, (8, top + 6, width - 8, height - 15), WALNUT)
    return sketch.sprite()
