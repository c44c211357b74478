"""Smooth shapes: drawn several times too large, then shrunk."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, radians, sin

from PIL import Image, ImageDraw, ImageFont

from cogs.art.palette import Colour, indexed

Point = tuple[float, float]
Area = tuple[float, float, float, float]
"""Left, top, right, bottom."""

BOLDNESS = 0.028
"""The built-in font has one weight, so letters are thickened by this share of their size."""
CAPITAL_HEIGHT = 0.7


@lru_cache(maxsize=8)
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def star(centre: Point, radii: Iterable[float], turned: float = 0) -> list[Point]:
    """Corners at even angles, clockwise from the top. Equal radii make a regular polygon."""
    reaches = list(radii)
    angles = (radians(turned + 360 * n / len(reaches)) for n in range(len(reaches)))
    return [
        (centre[0] + reach * sin(angle), centre[1] - reach * cos(angle))
        for reach, angle in zip(reaches, angles, strict=True)
    ]


class Sketch:
    """Measured in pixels of the finished picture. With no `ground`, it is transparent."""

    def __init__(self, width: int, height: int, ground: Colour | None = None, zoom: int = 3):
        self._zoom = zoom
        self._image = Image.new("RGB" if ground else "RGBA", (width * zoom, height * zoom), ground)
        self._pen = ImageDraw.Draw(self._image)

    def slab(self, area: Area, colour: Colour, radius: float = 0) -> None:
        left, top, right, bottom = (round(edge * self._zoom) for edge in area)
        self._pen.rounded_rectangle((left, top, right - 1, bottom - 1), radius * self._zoom, colour)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        x, y = centre
        corners = self._zoomed([(x - radius, y - radius), (x + radius, y + radius)])
        self._pen.ellipse(corners, colour)

    def polygon(self, corners: Iterable[Point], colour: Colour) -> None:
        self._pen.polygon(self._zoomed(corners), colour)

    def line(self, points: list[Point], colour: Colour, width: float) -> None:
        self._pen.line(self._zoomed(points), colour, round(width * self._zoom), joint="curve")
        for end in (points[0], points[-1]):
            self.disc(end, width / 2, colour)

    def write(self, centre: Point, text: str, size: float, colour: Colour) -> None:
        """Centred on the height of a capital."""
        (baseline,) = self._zoomed([(centre[0], centre[1] + size * CAPITAL_HEIGHT / 2)])
        zoomed = round(size * self._zoom)
        stroke = round(zoomed * BOLDNESS)
        self._pen.text(baseline, text, colour, font(zoomed), "ms", stroke_width=stroke)

    def smooth(self, tilt: float = 0) -> Image.Image:
        """In full colour, to lay over something else."""
        return self._image.rotate(tilt).reduce(self._zoom)

    def sprite(self) -> Image.Image:
        """In the palette, to paste on a canvas."""
        return indexed(self.smooth())

    def _zoomed(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._zoom, y * self._zoom) for x, y in points]
