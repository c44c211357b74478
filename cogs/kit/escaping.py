"""Users' text made safe."""

import re
import unicodedata
from functools import lru_cache

MOST_CHARACTERS = 4_000

# discord.py's own escaping lets links, mentions, timestamps and emoji through.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@:/]|^[-+]|(?<=\d)\.(?= )")
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")


@lru_cache(maxsize=4096)
def one_line(text: str) -> str:
    """Without anything that could break a line or turn its neighbours round."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)
    return _REORDERING.sub("", "".join(kept)).strip()


@lru_cache(maxsize=4096)
def escape(text: str, width: int = MOST_CHARACTERS) -> str:
    """Shows as it was typed, cut to `width`, and never formats or mentions."""
    return _MARKUP.sub(r"\\\g<0>", clip(one_line(text), width)) or "?"


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"
