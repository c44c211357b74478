import zlib
from io import BytesIO
from itertools import pairwise
from random import Random

import pytest
from PIL import Image

from cogs.art.palette import encode, indexed
from cogs.art.png import _Bands, of_strips, strip_of


@pytest.mark.parametrize("size", [(1, 1), (7, 32), (300, 33), (720, 100)])
def test_a_picture_reads_back_the_same_as_bands_are_reused_and_forgotten(size, monkeypatch):
    monkeypatch.setattr("cogs.art.png._MOST_BYTES", 80_000)
    monkeypatch.setattr("cogs.art.png._bands", bands := _Bands())
    chance = Random(1)
    canvas = indexed(Image.frombytes("RGB", size, chance.randbytes(3 * size[0] * size[1])))
    for _ in range(8):
        canvas.putpixel((chance.randrange(size[0]), chance.randrange(size[1])), chance.randrange(9))
        png = encode(canvas)
        Image.open(BytesIO(png)).verify()
        assert Image.open(BytesIO(png)).convert("RGB").tobytes() == canvas.convert("RGB").tobytes()
        # Unlike Pillow, this insists on the stream's end and its checksum.
        assert len(zlib.decompress(png[png.index(b"IDAT") + 4 : -16])) == (size[0] + 1) * size[1]
        assert sum(map(len, bands._kept.values())) <= 80_000


def test_strips_stack_into_the_picture_that_they_were_cut_from():
    canvas = indexed(Image.frombytes("RGB", (90, 101), Random(2).randbytes(3 * 90 * 101)))
    cuts = [canvas.crop((0, top, 90, bottom)) for top, bottom in pairwise((0, 1, 70, 101))]
    png = of_strips(*map(strip_of, cuts))
    assert Image.open(BytesIO(png)).convert("RGB").tobytes() == canvas.convert("RGB").tobytes()
    assert len(zlib.decompress(png[png.index(b"IDAT") + 4 : -16])) == 91 * 101
