"""An option is declared once. Commands, lobbies, house rules and checks all read it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar, cast

from rules._usual import usual
from rules.refusal import Refusal
from rules.words import quoted

Value = bool | int | str
Chosen = Mapping[str, Value]
"""The options that somebody set, by name. The others keep their defaults."""

T = TypeVar("T", bool, int, str)


@dataclass(frozen=True, eq=False)
class Option(Generic[T]):
    name: str
    help: str
    default: T
    choices: Mapping[T, str] = field(default_factory=dict)
    """The values on offer, each in plain words."""
    span: range | None = None
    """Allows any number in it, which makes `choices` only suggestions."""
    in_lobby: bool = False
    """Whether the lobby's menus offer it."""

    def of(self, chosen: Chosen) -> T:
        return cast("T", chosen.get(self.name, usual(chosen, self.name, self.default)))

    def check(self, value: object) -> None:
        right_type = type(value) is type(self.default)
        if self.span is not None:
            if not right_type or value not in self.span:
                raise Refusal(
                    f"`{self.name}` must be a whole number "
                    f"from {self.span[0]:,} to {self.span[-1]:,}."
                )
        elif not right_type or value not in self.choices:
            raise Refusal(f"`{self.name}` must be {quoted(self.choices, 'or')}.")


AnyOption = Option[bool] | Option[int] | Option[str]


def check_each(options: tuple[AnyOption, ...], chosen: Chosen) -> None:
    known = {option.name: option for option in options}
    for name, value in chosen.items():
        if name not in known:
            # It could be any text, so only a plain word is repeated.
            shown = f" `{name}`" if re.fullmatch("[a-z_-]{1,32}", str(name)) else " of that name"
            raise Refusal(f"This game has no option{shown}. It has {quoted(known)}.")
        known[name].check(value)


def over_defaults(typed: Chosen, defaults: Chosen, check: Callable[[Chosen], object]) -> Chosen:
    """What was typed, and each of the defaults that does not conflict with it."""
    check(typed)
    chosen = dict(typed)
    for name, value in defaults.items():
        try:
            check({name: value} | chosen)
        except Refusal:
            continue
        chosen.setdefault(name, value)
    return chosen
