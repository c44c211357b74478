"""The podium of a pub night or a leaderboard."""

from collections.abc import Sequence
from functools import lru_cache

from cogs.art.confetti import scatter, sunburst
from cogs.art.frame import RIM, WIDTH, framed
from cogs.art.palette import (
    BRASS,
    COPPER,
    FELT,
    ICE,
    MAPLE,
    OAK,
    RECESS,
    WALNUT,
    WHITE,
    Colour,
    encode,
    mix,
)
from cogs.art.sketch import Point, Sketch, star

_HEIGHT = 300
_FLOOR = _HEIGHT - RIM
_MOST_STEPS = 7
_STEPS = {1: (140, BRASS), 2: (108, ICE), 3: (80, COPPER)}
"""By place: the height of the step, and the metal of its cup."""


def podium(places: Sequence[int]) -> bytes:
    """A PNG with a step for each place from 1 to 3, such as (1, 1, 3), or the best seven steps.

    A step shows only its place. Names and figures are in the text, where they can be explained.
    """
    best = sorted(place for place in places if place in _STEPS)[:_MOST_STEPS]
    return _drawn((*reversed(best[1::2]), *best[::2]))


@lru_cache(maxsize=32)
def _drawn(from_left: tuple[int, ...]) -> bytes:
    sketch = Sketch(WIDTH, _HEIGHT, FELT, zoom=2)
    sunburst(sketch, (WIDTH / 2, _FLOOR - 60))
    scatter(sketch, ((30 + n * 97 % 660, 34 + n * 53 % 170) for n in range(54)), 9)
    for n, place in enumerate(from_left):
        _step(sketch, _middle(n, len(from_left)), _step_width(len(from_left)), place)
    return encode(framed(sketch.smooth()))


def _step_width(steps: int) -> float:
    return min(170, (WIDTH - 4 * RIM) / max(steps, 1))


def _middle(step: int, steps: int) -> float:
    return WIDTH / 2 + (step - (steps - 1) / 2) * _step_width(steps)


def _step(sketch: Sketch, middle: float, width: float, place: int) -> None:
    height, metal = _STEPS[place]
    left, right, top = middle - width / 2, middle + width / 2, _FLOOR - height
    sketch.slab((left + 2, top, right - 2, _HEIGHT), mix(WALNUT, OAK, 0.5))
    sketch.slab((left + 11, top + 20, right - 11, _FLOOR - 9), WALNUT, 5)
    sketch.slab((left, top + 4, right, top + 14), RECESS, 3)
    sketch.slab((left, top, right, top + 11), mix(OAK, MAPLE, 2 / 6), 3)
    sketch.write((middle, (top + _FLOOR + 11) / 2), str(place), height * 0.55, MAPLE)
    cup = min(width * 0.8, 120 - 14 * place)
    trophy(sketch, (middle, top), cup, metal)


def trophy(sketch: Sketch, foot: Point, height: float, metal: Colour) -> None:
    def scaled(points: list[Point]) -> list[Point]:
        return [(foot[0] + x * height, foot[1] - y * height) for x, y in points]

    shade = mix(metal, RECESS, 0.25)
    handle = [(0.3, 0.88), (0.5, 0.88), (0.5, 0.74), (0.43, 0.62), (0.22, 0.52)]
    half = [(0.36, 1), (0.35, 0.78), (0.3, 0.6), (0.2, 0.46), (0.06, 0.38), (0.05, 0.2)]
    half += [(0.12, 0.12), (0.24, 0.1), (0.26, 0)]
    for side in (-1, 1):
        sketch.line(scaled([(side * x, y) for x, y in handle]), shade, height * 0.07)
    sketch.polygon(scaled([*half, *((-x, y) for x, y in reversed(half))]), metal)
    (centre,) = scaled([(0, 0.73)])
    sketch.polygon(star(centre, [height * 0.17, height * 0.075] * 5), WHITE)
