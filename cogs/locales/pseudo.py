"""A language made from the English on the fly. Any ASCII letter on a screen was not translated."""

import re
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_letters

from cogs.locales.language import Language

_LETTERS = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")
_KEPT = re.compile(r"(\{\{|\{\w+\}|`[^`]*`)")
"""Values, and what people type."""


@lru_cache(maxsize=4096)
def _disguised(text: str) -> str:
    parts = _KEPT.split(text)
    parts[::2] = [part.translate(_LETTERS) for part in parts[::2]]
    return "".join(parts)


class Pseudo(Language):
    def sentence(self, text: str, context: str | None) -> str:
        return _disguised(text)

    def sentence_for(self, one: str, many: str, count: int, context: str | None) -> str:
        return _disguised(one if count == 1 else many)

    def ordinal(self, number: int) -> str:
        return _disguised(super().ordinal(number))

    def listed(self, items: Sequence[str], last: str) -> str:
        return super().listed(items, _disguised(last))

    def span(self, number: int, unit: str) -> str:
        return _disguised(super().span(number, unit))
