"""Guessing what one of a server's tokens is called."""

import re

_IE_WORDS = "brown|cook|goal|good|pix|zomb|smooth|vegg|self|mov|calor|rook|hood|loon|toon|^p|^t"
_ENDINGS = (
    (rf"({_IE_WORDS})ies$", r"\1ie"),
    (r"(?<=[^aeiou])ies$", "y"),
    (r"(ss|x|zz|ch|sh|tato|mato|hero)es$", r"\1"),
    (r"(lea|loa|hal|wol|el)ves$", r"\1f"),
    (r"(?<=\w[^su'’])s$", ""),
)


def singular(plural: str) -> str:
    """By the usual English endings, keeping the case. A name that has none stays as it is."""
    words = re.split(r"(\W+)", plural)
    lower = [word.lower() for word in words]
    # In "pieces of eight", the word that is counted comes before "of".
    end = lower.index("of") if "of" in lower[1:] else len(words)
    counted = next((n for n in reversed(range(end)) if words[n].isalpha()), None)
    if counted is not None:
        words[counted] = _singular_word(words[counted])
    return "".join(words)


def _singular_word(word: str) -> str:
    for ending, replacement in _ENDINGS:
        one, changed = re.subn(ending, replacement, word, flags=re.IGNORECASE)
        if changed:
            return one.upper() if word.isupper() else one
    return word
