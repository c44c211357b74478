"""The empty mountain: a peak for each column, and a knotted rope that leads up to it."""

from functools import lru_cache
from random import Random

from PIL import Image

from cogs.art.frame import RIM, WIDTH, framed, plank
from cogs.art.palette import BRASS, FELT, ICE, MAPLE, NIGHT, OAK, ROCK, WHITE, Colour, mix
from cogs.art.sketch import Point, Sketch, star
from rules.games.cant_stop.mountain import COLUMNS, Heights

HEIGHT = 780
LANE = 61
FOOT = 608
"""Where the first steps end and the columns' numbers begin."""
_NUMBERS, _RAIL = 46, 10
TRAY = FOOT + _NUMBERS + _RAIL

_SKY = 52
"""Above the highest step."""
_ROPE = mix(OAK, MAPLE, 2 / 12)


def left_of(column: int) -> int:
    return (WIDTH - LANE * len(COLUMNS)) // 2 + LANE * (column - COLUMNS[0])


def rise_of(tops: Heights) -> int:
    """The height of one step."""
    return (FOOT - RIM - _SKY) // max(tops)


@lru_cache(maxsize=2)
def empty(tops: Heights) -> Image.Image:
    scenery = Sketch(WIDTH, FOOT, NIGHT, zoom=2)
    _stars(scenery, tops)
    _rock(scenery, tops)
    for column in COLUMNS:
        _peak(scenery, tops, column)
        _rope(scenery, tops, column)
    inside = Image.new("RGB", (WIDTH, HEIGHT), NIGHT)
    inside.paste(scenery.smooth())
    inside.paste(FELT, (0, TRAY, WIDTH, HEIGHT))
    inside.paste(plank(WIDTH, _RAIL, seed=9), (0, TRAY - _RAIL))
    canvas = framed(inside)
    for column in COLUMNS:
        canvas.paste(number(column, MAPLE, NIGHT), (left_of(column), FOOT))
    return canvas


@lru_cache(maxsize=33)
def number(column: int, colour: Colour, ground: Colour) -> Image.Image:
    sketch = Sketch(LANE, _NUMBERS, NIGHT)
    sketch.slab((3, 2, LANE - 3, _NUMBERS - 3), ground, 7)
    sketch.write((LANE / 2, _NUMBERS / 2 - 1), str(column), 38, colour)
    return sketch.sprite()


def _summit(tops: Heights, column: int) -> Point:
    """The middle of the top step."""
    return left_of(column) + LANE / 2, FOOT - (tops[column] - 0.5) * rise_of(tops)


def _stars(scenery: Sketch, tops: Heights) -> None:
    scatter = Random(3)
    for column in COLUMNS:
        x, summit = _summit(tops, column)
        for y in range(RIM + 14, round(summit) - 50, 76):
            spot, reach = (x + 30, y + scatter.uniform(-4, 14)), scatter.uniform(3, 7)
            scenery.polygon(star(spot, [reach, reach / 3] * 4), mix(ROCK, ICE, 3 / 7))
    if tops[COLUMNS[0]] < max(tops):
        scenery.disc((104, 104), 44, MAPLE)
        scenery.disc((124, 90), 40, NIGHT)


def _rock(scenery: Sketch, tops: Heights) -> None:
    """In level terraces, paler as they rise. Any texture would double the size of every picture."""
    for height in range(1, max(tops) + 1):
        first, *_, last = [column for column in COLUMNS if tops[column] >= height] * 2
        left, right = left_of(first), left_of(last) + LANE
        top, shade = FOOT - (height - 0.5) * rise_of(tops), 2 + 4 * (height - 1) // max(tops)
        corners = (left + 4, top), (right - 4, top)
        bottom = top + rise_of(tops)
        terrace = [*corners, (right + 10, bottom), (left - 10, bottom)]
        scenery.polygon(terrace, mix(NIGHT, ROCK, shade / 5))


def _peak(scenery: Sketch, tops: Heights, column: int) -> None:
    x, y = _summit(tops, column)
    apex, hem = (
        (x, y - (68 if column % 2 else 50)),
        [(x + 15, y + 12), (x, y + 26), (x - 15, y + 12)],
    )
    scenery.polygon([apex, (x + 30, y + 4), (x + 28, y + 24), *hem[:2]], ICE)
    scenery.polygon([apex, *hem[1:], (x - 28, y + 24), (x - 30, y + 4)], WHITE)


def _rope(scenery: Sketch, tops: Heights, column: int) -> None:
    x, y = _summit(tops, column)
    scenery.line([(x, y), (x, FOOT)], _ROPE, 4)
    for step in range(1, tops[column]):
        scenery.disc((x, y + step * rise_of(tops)), 7, _ROPE)
    scenery.polygon(star((x, y - 2), [21, 10.5] * 5), NIGHT)
    scenery.polygon(star((x, y - 2), [16, 7] * 5), BRASS)
