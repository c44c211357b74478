"""A contest's state, actions and dice as text."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from rules.dice import DerivedDice

_S = TypeVar("_S")


class Unreadable(Exception):
    """Stored text that is no state or action. It never quotes the text."""


@dataclass(frozen=True)
class Codec(Generic[_S]):
    encode_state: Callable[[_S], str]
    decode_state: Callable[[str], _S]
    encode_action: Callable[[Any], str]
    decode_action: Callable[[str], Any]


def of_dataclasses(
    state: type[_S], actions: Iterable[type], stored_apart: Iterable[str] = ()
) -> Codec[_S]:
    """Plain dataclasses as JSON. The dataclasses themselves are the format."""
    by_name, left_out = {kind.__name__: kind for kind in actions}, set(stored_apart)

    def decode_action(text: str) -> Any:
        name, _, body = text.partition(" ")
        return _decode(by_name.get(name), body, "an action in its log cannot be read")

    return Codec(
        lambda value: _encode(value, left_out),
        lambda text: _decode(state, text, "its stored state cannot be read"),
        lambda action: f"{type(action).__name__} {_encode(action)}",
        decode_action,
    )


def decode_dice(secret: str) -> DerivedDice:
    try:
        first, *later = map(bytes.fromhex, secret.split(","))
        return DerivedDice(first, tuple(later))
    except (AttributeError, TypeError, ValueError):
        raise Unreadable("its secret cannot be read") from None


def spelt_out(action: str) -> dict[str, Any]:
    """A stored action, for an export."""
    name, _, body = action.partition(" ")
    return {"action": name, **json.loads(body)}


def _encode(value: object, left_out: set[str] | None = None) -> str:
    kind: type = type(value)
    return _adapter(kind).dump_json(value, exclude=left_out).decode()


def _decode(kind: type | None, text: str, fault: str) -> Any:
    try:
        if kind:
            return _adapter(kind).validate_json(text)
    except (KeyError, TypeError, ValueError):
        pass
    raise Unreadable(fault)


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
