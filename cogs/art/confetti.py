"""For the moments that deserve it."""

from collections.abc import Iterable
from random import Random

from cogs.art.frame import WIDTH
from cogs.art.palette import BRASS, FELT, FELT_LIGHT, PLAYERS, WHITE, mix
from cogs.art.sketch import Point, Sketch, star


def sunburst(felt: Sketch, centre: Point) -> None:
    tips = star(centre, [WIDTH] * 40, turned=4.5)
    for one, other in zip(tips[::2], tips[1::2], strict=True):
        felt.polygon([centre, one, other], mix(FELT, FELT_LIGHT, 2 / 3))


def scatter(felt: Sketch, spots: Iterable[Point], size: float) -> None:
    """A star or a scrap of paper near each spot."""
    wind = Random(7)
    colours = [BRASS, WHITE, *PLAYERS.values()]
    for n, (x, y) in enumerate(spots):
        centre = x + wind.uniform(-size, size), y + wind.uniform(-size, size)
        radii = [size * 0.6] * 4 if n % 3 else [size, size * 0.44] * 5
        felt.polygon(star(centre, radii, wind.uniform(0, 90)), wind.choice(colours))
