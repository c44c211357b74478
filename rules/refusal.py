"""The two ways of saying no."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rules.text.messages import Message, msg


class Refusal(Exception):
    """The request breaks a rule. The text is worded for the player, and nothing has changed.

        raise Refusal(msg("The most is {most}.", most=Tokens(500)), code="bet-too-large")

    A program tells refusals apart by `code`, which never changes, and reads their `values`.
    `str()` is the English. Give it a `msg` on every floor: it is translated when it is reported.
    """

    code = "refused"
    """A subclass may set its own here."""

    def __init__(self, *args: object, code: str | None = None) -> None:
        super().__init__(*args)
        if code is not None:
            self.code = code

    @cached_property
    def message(self) -> str:
        """The text as it was given, so that it can be translated or put in another message."""
        return self.args[0] if len(self.args) == 1 and isinstance(self.args[0], str) else str(self)

    @cached_property
    def values(self) -> Mapping[str, object]:
        return self.message.values if isinstance(self.message, Message) else {}

    def __reduce__(self) -> tuple[Any, ...]:
        # Subclasses take other arguments than their text, so they cannot be called again with it.
        return _restore, (type(self), self.args), vars(self)


def _restore(kind: type[Refusal], args: tuple[object, ...]) -> Refusal:
    return kind.__new__(kind, *args)


class Stale(Refusal):
    """The request was made for an earlier state of the table, as a double press is."""

    code = "stale"

    def __init__(self) -> None:
        super().__init__(msg("The table has moved on since then."))
