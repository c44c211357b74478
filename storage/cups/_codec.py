"""Cups and their actions as text. The dataclasses of `rules.cups` are the format."""

from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter

from rules.cups import Cup, actions
from storage.codec import Unreadable

_ACTIONS = {kind.__name__: kind for kind in (actions.Open, *get_args(actions.Action))}


def encode_cup(cup: Cup) -> str:
    return _adapter(Cup).dump_json(cup).decode()


def decode_cup(text: str) -> Cup:
    try:
        cup: Cup = _adapter(Cup).validate_json(text)
    except (KeyError, TypeError, ValueError):
        raise Unreadable("its stored state cannot be read") from None
    return cup


def encode_action(action: actions.Open | actions.Action) -> str:
    kind: type = type(action)
    return f"{kind.__name__} {_adapter(kind).dump_json(action).decode()}"


def decode_action(text: str) -> actions.Open | actions.Action:
    kind, _, body = text.partition(" ")
    try:
        action: actions.Open | actions.Action = _adapter(_ACTIONS[kind]).validate_json(body)
    except (KeyError, TypeError, ValueError):
        raise Unreadable("an action in its log cannot be read") from None
    return action


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
