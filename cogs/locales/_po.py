"""Reads a `.po` file. Babel's reader is too slow to run while a player waits for an answer."""

import re
from pathlib import Path
from typing import NamedTuple

_STRINGS = r'(?:".*"\s*)+'
_ENTRY = re.compile(
    rf"^(#,.*\bfuzzy\b.*\n(?:#[^~].*\n)*)?(?:msgctxt +({_STRINGS}))?msgid +({_STRINGS})"
    rf"(?:msgid_plural +({_STRINGS}))?((?:msgstr(?:\[\d\])? +{_STRINGS})+)",
    re.MULTILINE,
)
_FORM = re.compile(rf"msgstr(?:\[\d\])? +({_STRINGS})")
_STRING = re.compile('"(.*)"')
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r"}

Key = tuple[str | None, str, bool]
"""A message's context, its English, and whether it has a plural."""
HEADER: Key = (None, "", False)


class Entry(NamedTuple):
    english: tuple[str, ...]
    forms: tuple[str, ...]
    """Empty if the translation is missing or fuzzy."""


def read(path: Path) -> dict[Key, Entry]:
    entries = {}
    for fuzzy, context, one, many, rest in _ENTRY.findall(path.read_text("utf-8-sig", "replace")):
        english = (_text(one), _text(many)) if many else (_text(one),)
        forms = tuple(map(_text, _FORM.findall(rest)))
        usable = all(forms) and not (fuzzy and english[0])
        key = _text(context) if context else None, english[0], bool(many)
        entries[key] = Entry(english, forms if usable else ())
    return entries


def _text(strings: str) -> str:
    text = "".join(_STRING.findall(strings))
    return (
        _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), text) if "\\" in text else text
    )
