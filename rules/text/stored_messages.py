"""A message as JSON, with its id and its values, so that it can be translated when it is read."""

from collections.abc import Mapping
from typing import Any

from rules.text import messages
from rules.text.messages import Phrase

_KINDS: dict[str, type[Phrase]] = {
    "message": messages.Message,
    "number": messages.Number,
    "percent": messages.Percent,
    "ordinal": messages.Ordinal,
    "duration": messages.Duration,
    "token-name": messages.TokenName,
    "tokens": messages.Tokens,
    "listed": messages.Listed,
    "joined": messages.Joined,
    "bold": messages.Bold,
}
"""A stored format, as are the names of their attributes."""
_NAMES: dict[type, str] = {kind: name for name, kind in _KINDS.items()}


def encode(value: object) -> Any:
    if name := _NAMES.get(type(value)):
        return {"kind": name, "parts": {key: encode(part) for key, part in vars(value).items()}}
    if isinstance(value, Mapping):
        return {"kind": None, "parts": {key: encode(part) for key, part in value.items()}}
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    return value if value is None or isinstance(value, int | float) else str(value)


def decode(stored: Any) -> Any:
    if isinstance(stored, list):
        return tuple(map(decode, stored))
    if not isinstance(stored, dict):
        return stored
    parts = {key: decode(part) for key, part in stored["parts"].items()}
    return _KINDS[stored["kind"]].of_parts(**parts) if stored["kind"] else parts
