"""Users' text made safe, and text made to fit."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from storage.players import Person
from storage.servers import ServerSettings

MOST_CHARACTERS = 4_000
LONGEST_NAME = 32
SHORTER_NAMES = (20, 14, 10, 6)
ERASED = "A former player"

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


def plain_name(person: Person) -> str:
    return (one_line(person.name) or "?") if person.user_id else ERASED


def name(person: Person, width: int = LONGEST_NAME) -> str:
    return escape(plain_name(person), width)


def tokens(amount: int, settings: ServerSettings) -> str:
    return f"**{amount:,}** {escape(settings.token_name)}"


def signed(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−") if amount else "±0"


def when(time: float, style: str = "R") -> str:
    """Discord shows it in each reader's own zone, and counts down by itself."""
    return f"<t:{round(time)}:{style}>"


def place(number: int) -> str:
    """Never "1.", which Discord would take for a list and renumber where places are shared."""
    if number <= 3:
        return "🥇🥈🥉"[number - 1]
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number:,}{suffix or 'th'}"


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways in which Discord might count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def pages(rows: Iterable[str], room: int = MOST_CHARACTERS) -> list[str]:
    """Whole rows, as many to a page as fit."""
    found: list[list[str]] = [[]]
    used = 0
    for row in rows:
        if found[-1] and used + length(row) > room:
            found.append([])
            used = 0
        found[-1].append(row)
        used += length(row) + 1
    return ["\n".join(page) for page in found]


def fitted(rows_at: Callable[[int], Sequence[str]], room: int, widest: int) -> list[str]:
    """One page if shorter names can make it so. `rows_at` takes the width of a name."""
    for width in (widest, *(width for width in SHORTER_NAMES if width < widest)):
        if len(found := pages(rows_at(width), room)) == 1:
            return found
    return pages(rows_at(widest), room)
