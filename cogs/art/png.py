"""Writes a PNG in bands of rows, each compressed by itself and remembered.

A move changes little of its board, and compressing is most of what a picture costs. ISA-L does
that in under half of zlib's time, and its pictures are a tenth smaller.
"""

import struct
from collections import OrderedDict
from functools import lru_cache
from typing import NamedTuple

from isal import isal_zlib as zlib
from PIL import Image

_ROWS_A_BAND = 32
_MOST_BYTES = 8 * 2**20
_BYTES_TO_KEEP_ONE = 300
_ADLER_BASE = 65521
_SIGNATURE, _ZLIB_HEADER, _LAST_BLOCK = b"\x89PNG\r\n\x1a\n", b"\x78\x01", b"\x03\x00"


class _Bands:
    """Knows a band by its length and two checksums, as its pixels are too many to keep."""

    def __init__(self) -> None:
        self._kept = OrderedDict[tuple[int, int, int], bytes]()
        self._bytes = 0

    def compressed(self, band: memoryview, adler: int) -> bytes:
        key = len(band), adler, zlib.crc32(band)
        if (blocks := self._kept.pop(key, None)) is None:
            deflate = zlib.compressobj(1, wbits=-15)
            blocks = deflate.compress(band) + deflate.flush(zlib.Z_SYNC_FLUSH)
            self._bytes += len(blocks) + _BYTES_TO_KEEP_ONE
        self._kept[key] = blocks
        while self._bytes > _MOST_BYTES:
            self._bytes -= len(self._kept.popitem(last=False)[1]) + _BYTES_TO_KEEP_ONE
        return blocks


_bands = _Bands()


class Strip(NamedTuple):
    """Whole rows of a picture, ready to be stacked. Its bands are shared with other strips."""

    width: int
    height: int
    palette: bytes
    bands: tuple[bytes, ...]
    adler: int


def strip_of(canvas: Image.Image) -> Strip:
    # Each row starts with a zero, for "no filter". Padding puts it at the end of the one before.
    stride = canvas.width + 1
    rows = memoryview(b"\0" + canvas.tobytes("raw", "P", stride))[:-1]
    bands, checksum, step = [], 1, _ROWS_A_BAND * stride
    for start in range(0, len(rows), step):
        band = rows[start : start + step]
        adler = zlib.adler32(band)
        bands.append(_bands.compressed(band, adler))
        checksum = _joined_adler(checksum, adler, len(band))
    palette = _one_copy(bytes(canvas.getpalette() or ()))
    return Strip(*canvas.size, palette, tuple(bands), checksum)


@lru_cache(maxsize=4)
def _one_copy(palette: bytes) -> bytes:
    return palette


def of_strips(*strips: Strip) -> bytes:
    """From the top. They have one width and one palette."""
    width, height = strips[0].width, sum(strip.height for strip in strips)
    stream, checksum = [_ZLIB_HEADER], 1
    for strip in strips:
        stream += strip.bands
        checksum = _joined_adler(checksum, strip.adler, strip.height * (width + 1))
    return b"".join(
        [
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)),
            _chunk(b"PLTE", strips[0].palette),
            _chunk(b"IDAT", b"".join([*stream, _LAST_BLOCK, checksum.to_bytes(4)])),
            _chunk(b"IEND", b""),
        ]
    )


def _joined_adler(first: int, second: int, length_of_second: int) -> int:
    carried = (first & 0xFFFF) - 1
    low = (second & 0xFFFF) + carried
    high = (first >> 16) + (second >> 16) + length_of_second * carried
    return high % _ADLER_BASE << 16 | low % _ADLER_BASE


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(data, zlib.crc32(kind)).to_bytes(4)
