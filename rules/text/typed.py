"""What people type, made plain enough to read."""

import unicodedata

from rules.text.messages import Code

_SIGNS = str.maketrans({"٬": ",", "،": ",", "٫": ".", "٪": "%", "−": "-", "’": "'"})


def plain(typed: str) -> str:
    """With ASCII for the digits and separators of any script, and no invisible marks."""
    # Folding a ² or a ½ would make 10² read as 102.
    letters = "".join(
        letter if unicodedata.category(letter) == "No" else unicodedata.normalize("NFKC", letter)
        for letter in typed
    ).translate(_SIGNS)
    return "".join(
        str(unicodedata.decimal(letter)) if letter.isdecimal() else letter
        for letter in letters
        if unicodedata.category(letter) != "Cf"
    )


def quoted(typed: str) -> str:
    """The start of it, fit to be shown in a refusal, where it can only be text."""
    shown = "".join(c if c.isprintable() and c != "`" else " " for c in typed[:30])
    return Code(shown.strip() or "?")
