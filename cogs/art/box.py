"""A wooden box: rows of tiles hinged on brass rods, above a tray of felt."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.art.confetti import scatter, sunburst
from cogs.art.frame import RIM, WIDTH, framed, plank
from cogs.art.palette import (
    ALARM,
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
    facing: bool = False
    """Whether a rival's row lies on the near side of the felt."""

    @property
    def felt_top(self) -> int:
        return RIM + _MARGIN + self.rows * self.row_height + _RAIL

    @property
    def felt_middle(self) -> int:
        return self.felt_top + self.felt_height // 2

    @property
    def height(self) -> int:
        near_side = _RAIL + _MARGIN + self.row_height if self.facing else 0
        return self.felt_top + self.felt_height + near_side + RIM

    @property
    def row_tops(self) -> list[int]:
        far_side = [RIM + _MARGIN + depth * self.row_height for depth in range(self.rows)]
        return [*far_side, self.height - RIM - self.row_height] if self.facing else far_side

    @property
    def rails(self) -> list[tuple[int, int]]:
        """The top and bottom of each plank between tiles and felt."""
        foot = self.felt_top + self.felt_height
        return [(self.felt_top - _RAIL, self.felt_top), (foot, foot + _RAIL)][: 1 + self.facing]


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
        put_row(canvas, build, depth, row, open_tiles, red=row if costly else (), gilded=festive)
    return canvas


def draw_felt(build: Build, *, festive: bool = False) -> Image.Image:
    """A new canvas, with only the part of an empty box that is below the far tiles."""
    return _empty_box(build, festive).crop((0, build.felt_top, WIDTH, build.height))


def put_row(
    canvas: Image.Image,
    build: Build,
    depth: int,
    row: Sequence[int],
    open_tiles: Collection[int],
    *,
    red: Collection[int] = (),
    gilded: bool = False,
    in_reach: bool = False,
) -> None:
    """Open tiles can be `red`. Shut ones show stars if `gilded`, or bright numbers `in_reach`."""
    (left, pitch), top = _spacing(row), build.row_tops[depth]
    for place, tile in enumerate(row):
        if tile in open_tiles:
            sprite = _open_tile(abs(tile), pitch, build.row_height, tile in red)
        else:
            sprite = _shut_tile(abs(tile), pitch, build.row_height, gilded, in_reach)
        canvas.paste(sprite, (left + place * pitch, top))


def ring_tile(canvas: Image.Image, build: Build, row: Sequence[int], tile: int) -> None:
    """Picks out a tile of the front row."""
    (left, pitch), top = _spacing(row), build.row_tops[-1]
    left += row.index(tile) * pitch
    corners = left - 2, top - 2, left + pitch + 1, top + build.row_height + 1
    ImageDraw.Draw(canvas).rounded_rectangle(corners, 10, outline=ALARM, width=8)


def _spacing(row: Sequence[int]) -> tuple[int, int]:
    """Where the first tile starts, and how far apart the tiles are."""
    pitch = (WIDTH - 2 * RIM - _MARGIN) // len(row)
    return (WIDTH - pitch * len(row)) // 2, pitch


@lru_cache(maxsize=8)
def _empty_box(build: Build, festive: bool) -> Image.Image:
    inside = Image.new("RGB", (WIDTH, build.height), RECESS)
    for top in build.row_tops:
        inside.paste(_slot(WIDTH, build.row_height).smooth(), (0, top))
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
    for top, _ in build.rails:
        inside.paste(plank(WIDTH, _RAIL, seed=9), (0, top))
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


@lru_cache(maxsize=96)
def _shut_tile(number: int, width: int, height: int, gilded: bool, in_reach: bool) -> Image.Image:
    """Flipped forward over the rod, leaving its number faint on the wall behind."""
    sketch = _slot(width, height)
    top = _hinge(height) - height * 0.08
    if gilded:
        reach = min(width, top) * 0.36
        sketch.polygon(star((width / 2, top / 2), [reach, reach * 0.45] * 5), BRASS)
    elif in_reach:
        sketch.write((width / 2, top / 2), str(number), min(width, top) * 0.72, BRASS)
    else:
        sketch.write((width / 2, top / 2), str(number), min(width, top) * 0.52, WALNUT)
    sketch.slab((3, top + 4, width - 3, height - 3), mix(RECESS, WALNUT, 4 / 7), 7)
    sketch.slab((3, top, width - 3, height - 9), mix(WALNUT, OAK, 0.4), 7)
    sketch.slab((6, top + 3, width - 6, height - 12), mix(WALNUT, OAK, 0.2), 5)
    _grain(sketch, number, (8, top + 6, width - 8, height - 15), WALNUT)
    return sketch.sprite()
