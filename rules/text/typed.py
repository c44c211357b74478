"""What people type, made plain enough to read."""

import unicodedata
from functools import lru_cache

from rules.text.messages import Code

_SIGNS = str.maketrans({"٬": ",", "،": ",", "٫": ".", "٪": "%", "−": "-", "’": "'"})


def plain(typed: str) -> str:
    """With ASCII for the digits and separators of any script, and no invisible marks."""
    return "".join(map(_plain_letter, typed))


@lru_cache(4_096)
def _plain_letter(letter: str) -> str:
    # Folding a ² or a ½ would make 10² read as 102.
    kept = letter if unicodedata.category(letter) == "No" else unicodedata.normalize("NFKC", letter)
    return "".join(
        str(unicodedata.decimal(each)) if each.isdecimal() else each
        for each in kept.translate(_SIGNS)
        if unicodedata.category(each) != "Cf"
    )


def quoted(typed: str) -> str:
    """The start of it, fit to be shown in a refusal, where it can only be text."""
    shown = "".join(c if c.isprintable() and c != "`" else " " for c in typed[:30])
    return Code(shown.strip() or "?")
