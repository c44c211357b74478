"""Users' text made safe."""

import re
import unicodedata
from functools import lru_cache

from rules.text.names import is_blank

MOST_CHARACTERS = 4_000

# discord.py's own escaping lets links, mentions, timestamps and emoji through.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@:/]|^[-+]|(?<=\d)\.(?= )")
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
_OPEN, _CLOSE = "\u2068", "\u2069"
_ENDING = re.compile(rf"( #\d{{1,9}})?{_CLOSE}?$")
"""What tells namesakes apart, and what ends an isolate. Neither may be cut off."""


@lru_cache(maxsize=4096)
def one_line(text: str) -> str:
    """Without anything that could break a line or turn its neighbours round."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)
    return _REORDERING.sub("", "".join(kept)).strip()


@lru_cache(maxsize=4096)
def escape(text: str, width: int = MOST_CHARACTERS) -> str:
    """Shows as it was typed, cut to `width`, and never formats or mentions."""
    shown = clip(one_line(text), width)
    return "?" if is_blank(shown) else isolated(_MARKUP.sub(r"\\\g<0>", shown))


def isolated(text: str, *, always: bool = False) -> str:
    """Text that reads from right to left would otherwise change places with its neighbours."""
    needs_it = always or (
        not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text)
    )
    return f"{_OPEN}{text}{_CLOSE}" if needs_it and not text.startswith(_OPEN) else text


def clip(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    ending = match[0] if (match := _ENDING.search(text)) and len(match[0]) < width else ""
    kept = text[: width - 1 - len(ending)].rstrip()
    if (kept + ending).count(_OPEN) != (kept + ending).count(_CLOSE):
        return clip(_REORDERING.sub("", text), width)
    return f"{kept}…{ending}"
