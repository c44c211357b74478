"""Finds the English in what the bot sent to Discord."""

import re
from zoneinfo import available_timezones

from cogs import locales

SHOWN = {"content", "label", "placeholder", "description", "title", "name", "text"}
"""The fields that people read: text, buttons, menus, forms, alt text, suggestions and threads."""
_NOT_WORDS = re.compile(
    r"""
    ```.*?``` | `[^`\n]*`       # what people type
    | <t:-?\d+(:\w)?>           # Discord words these itself
    | </[\w -]+:\d+>            # a command to tap
    | https?://[^\s)]+
    | \b(?=\w*\d)[0-9a-f]{8,}\b # a seal
    | \b[A-L]\b(?!\ [a-z])  # the letter of a seat
    """,
    re.VERBOSE | re.DOTALL,
)
_ZONES = available_timezones()
_KEEP_THEIR_NAMES = {*_ZONES, *locales.available()}


def english_in(text):
    if text in _ZONES:
        return []
    words = re.findall(r"[A-Za-z]+(?:/[\w/]+)?", _NOT_WORDS.sub(" ", text))
    return [word for word in words if word not in _ZONES]


def texts_in(body):
    """Everything that people would read in the JSON of a request."""
    if isinstance(body, list):
        for item in body:
            yield from texts_in(item)
    elif isinstance(body, dict) and str(body.get("value")) not in _KEEP_THEIR_NAMES:
        for key, value in body.items():
            if key in SHOWN and isinstance(value, str):
                yield value
            elif key != "file":
                yield from texts_in(value)
