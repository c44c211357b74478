"""How a name looks to a reader, whatever characters it is made of."""

import re
import unicodedata
from functools import lru_cache

_INKLESS_KINDS = ("Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp")
_INKLESS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
"""Fillers that Unicode counts as letters or symbols, and that draw nothing."""
_VARIATIONS = re.compile("[\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_NUMBERED = re.compile(r"(#\d+)+$")


def is_blank(name: str) -> bool:
    return all(c in _INKLESS or unicodedata.category(c) in _INKLESS_KINDS for c in name)


@lru_cache(maxsize=4096)
def likeness(name: str) -> str:
    """Equal for names that differ only in case, style, invisible characters or a final "#12"."""
    letters = unicodedata.normalize("NFKC", _VARIATIONS.sub("", name)).casefold()
    seen = (c for c in letters if unicodedata.category(c)[0] == "M" or not is_blank(c))
    return _NUMBERED.sub("", "".join(seen))
