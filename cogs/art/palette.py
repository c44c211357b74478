"""The one palette of every picture: a byte a pixel is what makes them quick to encode."""

from functools import cache
from io import BytesIO

from PIL import Image

from cogs.art import png

Colour = tuple[int, int, int]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


INK = (24, 20, 24)
WHITE = (255, 253, 247)
BRASS = (244, 198, 84)
COPPER = (214, 134, 80)
ALARM = (255, 150, 132)
BLOOD = (164, 32, 36)

RECESS = (48, 28, 18)
WALNUT = (104, 60, 32)
OAK = (172, 112, 60)
MAPLE = (248, 226, 176)

FELT = (20, 104, 68)
FELT_SHADE = (8, 60, 40)
FELT_LIGHT = (44, 132, 84)

NIGHT = (18, 28, 48)
ROCK = (50, 68, 100)
ICE = (160, 182, 212)

PLAYERS: dict[str, Colour] = {
    "red": (250, 92, 88),
    "blue": (84, 172, 250),
    "yellow": (253, 216, 72),
    "green": (104, 208, 104),
    "purple": (196, 144, 250),
    "orange": (255, 156, 52),
}


# Wherever two colours meet, the edge needs the shades between them.
_BLENDS: tuple[tuple[Colour, Colour, int], ...] = (
    (INK, WHITE, 10),
    (RECESS, WALNUT, 7),
    (WALNUT, OAK, 10),
    (OAK, MAPLE, 12),
    (RECESS, MAPLE, 8),
    (RECESS, BRASS, 7),
    (BLOOD, MAPLE, 6),
    (BLOOD, WHITE, 6),
    (BLOOD, NIGHT, 4),
    (FELT_SHADE, FELT, 6),
    (FELT, FELT_LIGHT, 3),
    (FELT, WHITE, 8),
    (FELT, BRASS, 6),
    (FELT, ALARM, 6),
    (NIGHT, ROCK, 5),
    (ROCK, ICE, 7),
    (ICE, WHITE, 4),
    (NIGHT, BRASS, 6),
    (NIGHT, ALARM, 6),
    (BRASS, WHITE, 3),
    (FELT, COPPER, 4),
    (RECESS, COPPER, 4),
    (RECESS, ICE, 4),
    (BRASS, MAPLE, 2),
    *((NIGHT, colour, 8) for colour in PLAYERS.values()),
)


@cache
def _swatch() -> Image.Image:
    shades = (mix(a, b, step / steps) for a, b, steps in _BLENDS for step in range(steps + 1))
    swatch = Image.new("P", (1, 1))
    swatch.putpalette([channel for shade in dict.fromkeys(shades) for channel in shade])
    return swatch


def indexed(image: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(palette=_swatch(), dither=Image.Dither.NONE)


def encode(canvas: Image.Image) -> bytes:
    if canvas.mode == "P":
        return png.of_strips(png.strip_of(canvas))
    file = BytesIO()
    canvas.save(file, "PNG", compress_level=2)
    return file.getvalue()
