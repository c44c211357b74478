"""What people type, made plain enough to read."""

import unicodedata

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
