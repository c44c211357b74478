"""The invisible marks that make Discord show a language from right to left.

Discord lays a message out from left to right, whatever its script. So each line is marked as a
whole, and whatever must keep its own order is isolated within it. Catalogues hold no marks.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

_LEFTWARDS, _RIGHTWARDS, _EITHER, _END = "\u2067", "\u2066", "\u2068", "\u2069"
_AT_THE_RIGHT = "\u200f"
"""For a phone, which aligns a line by its first letter outside any isolate."""

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_WORDS = re.compile(f"{_LETTER}(?:.*{_LETTER})?")
_ISOLATE = re.compile("[\u2066-\u2068][^\u2066-\u2069]*\u2069")
_LINE_MARKUP = re.compile(r"(?:> )?(?: *(?:#{1,3}|-#|-|\d+\.) )*")
_NUMBER = r"\d+(?:[.,:]\d+)*%?"
_KEEPS_ITS_ORDER = re.compile(
    rf"""
    (?P<link>\]\([^)\s]+\)|<?https?://\S+)
    | (?P<worded_by_discord>(?<!\\)<(?:t:|[@\#/])[^<>]+>)
    | (?<!\\)`[^`]+`
    | (?<![\w\\/])/[a-z][a-z-]*
    | (?<![\w\\])[+−±\#-]?{_NUMBER}(?:\s?[+×=→/–−&-]\s?{_NUMBER})+
    | (?<![\w\\])[+−±\#-]{_NUMBER}
    | \d+(?:[.,]\d+)?%
    | [⚀-⚅](?:\ ?[⚀-⚅])+
    """,
    re.VERBOSE,
)
_FENCE = "```"


def right_to_left(text: str) -> str:
    """For Markdown. A block of code is a drawing, so its rows still run from the left."""
    lines, drawing = [], False
    for line in text.split("\n"):
        if _FENCE in line:
            drawing ^= line.count(_FENCE) % 2 == 1
            lines.append(line)
        else:
            lines.append(_row(line) if drawing else _line(line))
    return "\n".join(lines)


@lru_cache(maxsize=1024)
def label(text: str) -> str:
    """For text that is not Markdown. One with no words of the language, such as a sum, is left."""
    return _marked(text) if _WORDS.search(text) else text


def reads_leftwards(text: str) -> bool:
    """Whether its own words do, whatever the names in it."""
    while (outer := _ISOLATE.sub("", text)) != text:
        text = outer
    return bool(_WORDS.search(text))


def isolate_values(template: str, values: Mapping[str, object]) -> dict[str, object]:
    """Text that is not the language's own, such as a name or a row of dice, keeps its order."""
    typed = _typed_values(template)
    return {
        name: f"{_EITHER}{value}{_END}" if _is_foreign(value) and name not in typed else value
        for name, value in values.items()
    }


def _is_foreign(value: object) -> bool:
    return type(value) is str and value != "" and "\n" not in value and "://" not in value


@lru_cache(maxsize=4096)
def _typed_values(template: str) -> frozenset[str]:
    """A mark in these would be copied with them."""
    return frozenset(re.findall(r"\{(\w+)\}", "".join(re.findall("`[^`]*`", template))))


@lru_cache(maxsize=4096)
def _line(line: str) -> str:
    markup = _LINE_MARKUP.match(line)
    start = markup.end() if markup else 0
    words = line[start:].replace("👉", "👈", line.startswith("👉", start))
    return line[:start] + _marked(words) if words.strip() else line


def _row(line: str) -> str:
    return _WORDS.sub(rf"{_LEFTWARDS}\g<0>{_END}", line)


def _marked(words: str) -> str:
    # Discord would take a mark for the end of an address.
    gap = " " if "://" in words.rpartition(" ")[2] else ""
    return f"{_AT_THE_RIGHT}{_LEFTWARDS}{_KEEPS_ITS_ORDER.sub(_isolated, words)}{gap}{_END}"


def _isolated(found: re.Match[str]) -> str:
    if found["link"]:
        return found[0]
    return f"{_EITHER if found['worded_by_discord'] else _RIGHTWARDS}{found[0]}{_END}"
