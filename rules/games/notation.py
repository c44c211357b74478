"""How people type a position, for `/odds` and `pubdice odds`. Each game lists its own fields."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.refusal import Refusal
from rules.text.messages import msg


@dataclass(frozen=True)
class Field:
    name: str
    """Of the option, and of the key in the query. Several games may have a field of one name."""
    help: str
    """A message. Those of all the games with this field share 100 characters."""
    read: Callable[[str], object]
    """From what was typed to what the query holds. A refusal never repeats what was typed."""
    shape: str = ".*"
    """A pattern for text that suggests this game, when none is named and others have the field."""
    assumed: str = ""
    """A message for when the field is left out, if that is not the same as an empty one."""


def words(text: str, form: str, help: str) -> list[str]:
    """Split at spaces, commas and plus signs. Refused with `help` unless each has this form."""
    found = re.findall(r"[^\s,،+]+", text)
    if not all(re.fullmatch(form, word) for word in found):
        raise Refusal(help, code="position-unreadable")
    return found


def read_dice(text: str) -> list[int]:
    help = msg("Write `roll` as dice with spaces between, such as `3 5`.")
    return [int(word) for word in words(text, r"\d", help)]


def roll_of(fewest: int, most: int) -> Field:
    """The field `roll`, for a game that throws so many dice."""
    return Field(
        "roll", msg("The dice, such as 3 5."), read_dice, rf"\D*(\d\D*){{{fewest},{most}}}"
    )
