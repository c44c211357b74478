"""The wooden frame round every picture."""

from random import Random

from PIL import Image, ImageDraw

from cogs.art.palette import BRASS, OAK, RECESS, WALNUT, Colour, indexed, mix

WIDTH = 720
RIM = 18


def plank(length: int, breadth: int, seed: int) -> Image.Image:
    """Lying flat, with a lit edge above and a dark one below."""
    grain = Random(seed)
    wood = Image.new("RGB", (length, breadth), mix(WALNUT, OAK, 0.5))
    pen = ImageDraw.Draw(wood)
    for _ in range(length * breadth // 200):
        x, y = grain.randrange(-100, length), grain.randrange(breadth)
        shade = mix(WALNUT, OAK, grain.choice((0.3, 0.4, 0.6, 0.7)))
        pen.line((x, y, x + grain.randrange(60, 260), y), shade)
    pen.rectangle((0, 0, length, 1), OAK)
    pen.rectangle((0, breadth - 3, length, breadth), WALNUT)
    return wood


def framed(inside: Image.Image) -> Image.Image:
    """A canvas: `inside`, in RGB, with four mitred planks laid over its edges."""
    width, height = inside.size
    picture = inside.copy()
    for side in range(4):
        length = picture.width
        mitre = Image.new("1", (length, RIM))
        ImageDraw.Draw(mitre).polygon([(0, 0), (length, 0), (length - RIM, RIM), (RIM, RIM)], 1)
        # Grain that runs down the picture is the same in every row, and so costs no bytes.
        wood = plank(length, RIM, side)
        if side % 2:
            wood = wood.crop((length // 2, 0, length // 2 + 1, RIM)).resize(wood.size)
        picture.paste(wood, (0, 0), mitre)
        picture = picture.transpose(Image.Transpose.ROTATE_90)
    inlay = (RIM - 2, RIM - 2, width - RIM + 1, height - RIM + 1)
    ImageDraw.Draw(picture).rectangle(inlay, outline=mix(RECESS, BRASS, 5 / 7), width=2)
    return indexed(picture)


def panel(height: int, ground: Colour) -> Image.Image:
    return framed(Image.new("RGB", (WIDTH, height), ground))
