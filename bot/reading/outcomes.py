"""A list of outcomes, as people type it."""

import re
from itertools import pairwise

_CLOSED_BY = {'"': '"', "»": "«", "「": "」"} | dict.fromkeys("“„«‹‘", r"[”“»›’](?!\w)")
# It holds no second opening mark, or each one that is never closed would search the whole line.
_QUOTED = "(?:{})".format("|".join(rf"{a}[^{a}\n]*?{b}" for a, b in _CLOSED_BY.items()))
# A quote opens only at the start of a word, so that 12" is still inches.
_OPENS_A_QUOTE = r"(?<![^\s,;،؛，、；])"
_SEPARATORS = (r"\n", r"[;؛；]", r"[,،]\s|[，、]", r"[,،]")
"""Only the first of these that is used separates, so the rest can be part of an outcome."""
_SPARE = " \t,;،؛，、；"


def read_outcomes(typed: str) -> list[str]:
    typed = "\n".join(typed.strip().splitlines())
    for separator in _SEPARATORS:
        if len(found := _split(typed, separator)) > 1:
            break
    return [each[1:-1] if re.fullmatch(_QUOTED, each) else each for each in found]


def _split(typed: str, separator: str) -> list[str]:
    marks = re.finditer(f"{_OPENS_A_QUOTE}{_QUOTED}|({separator})", typed)
    cuts = [0, *(mark.end() for mark in marks if mark[1]), len(typed)]
    parts = (typed[start:end].strip().strip(_SPARE) for start, end in pairwise(cuts))
    return [part for part in parts if part]
