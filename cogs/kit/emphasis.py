"""Bold and struck-out text that holds, whichever way its Markdown is read.

Discord pairs `**` wherever it finds them. CommonMark, which the demo reads, ignores one that has
punctuation or an emoji on its inner side, and a letter or a mark of direction on its outer side.
"""

import re
import unicodedata
from functools import lru_cache

_JOINER = "\N{WORD JOINER}"
"""It has no width and no direction, and CommonMark takes it for a letter."""
_SPAN = re.compile(r"\\.|```[\s\S]*?```|`[^`]*`|(?P<ends>\*\*|~~)(?P<words>(?:\\.|.)+?)(?P=ends)")


@lru_cache(maxsize=1024)
def secured(markdown: str) -> str:
    return _SPAN.sub(_secured, markdown)


def _secured(span: re.Match[str]) -> str:
    if not (ends := span["ends"]):
        return span[0]
    words = secured(span["words"])
    before, after = span.string[: span.start()][-1:], span.string[span.end() :][:1]
    return f"{ends}{_padding(words[0], before)}{words}{_padding(words[-1], after)}{ends}"


def _padding(inner: str, outer: str) -> str:
    is_lost = _is_punctuation(inner) and outer.strip() and not _is_punctuation(outer)
    return _JOINER if is_lost else ""


def _is_punctuation(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "PS"
