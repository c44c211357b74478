"""Plain dataclasses as text, for pools and cups. The dataclasses themselves are the format."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from storage.codec import Unreadable

State = TypeVar("State")
Action = TypeVar("Action")


class Codec(Generic[State, Action]):
    def __init__(
        self, state: type[State], actions: Iterable[type], stored_apart: Iterable[str] = ()
    ) -> None:
        self._state: type = state
        self._stored_apart = set(stored_apart)
        self._actions = {kind.__name__: kind for kind in actions}

    def encode_state(self, state: State) -> str:
        return _adapter(self._state).dump_json(state, exclude=self._stored_apart).decode()

    def decode_state(self, text: str) -> State:
        try:
            state: State = _adapter(self._state).validate_json(text)
        except (KeyError, TypeError, ValueError):
            raise Unreadable("its stored state cannot be read") from None
        return state

    def encode_action(self, action: Action) -> str:
        kind: type = type(action)
        return f"{kind.__name__} {_adapter(kind).dump_json(action).decode()}"

    def decode_action(self, text: str) -> Action:
        kind, _, body = text.partition(" ")
        try:
            action: Action = _adapter(self._actions[kind]).validate_json(body)
        except (KeyError, TypeError, ValueError):
            raise Unreadable("an action in its log cannot be read") from None
        return action


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
