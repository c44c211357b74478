"""An option is declared once. Commands, lobbies, house rules and checks all read it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar, cast

from rules.games.usual import usual
from rules.refusal import Refusal
from rules.text.messages import Number, msg
from rules.text.words import quoted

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
    in_odds: bool = True
    """Whether `/odds` offers it, if its game has odds."""
    explained: Mapping[T, str] = field(default_factory=dict)
    """A sentence for each choice whose name is not enough, in at most 100 characters."""

    def of(self, chosen: Chosen) -> T:
        return cast("T", chosen.get(self.name, usual(chosen, self.name, self.default)))

    def check(self, value: object) -> None:
        right_type = type(value) is type(self.default)
        if self.span is not None:
            if not right_type or value not in self.span:
                raise Refusal(
                    msg(
                        "`{option}` must be a whole number from {least} to {most}.",
                        option=self.name,
                        least=Number(self.span[0]),
                        most=Number(self.span[-1]),
                    ),
                    code="option-out-of-range",
                )
        elif not right_type or value not in self.choices:
            raise Refusal(
                msg(
                    "`{option}` must be {choices}.",
                    option=self.name,
                    choices=quoted(self.choices, "or"),
                ),
                code="option-not-offered",
            )


AnyOption = Option[bool] | Option[int] | Option[str]


def check_each(options: tuple[AnyOption, ...], chosen: Chosen) -> None:
    known = {option.name: option for option in options}
    for name, value in chosen.items():
        if name not in known:
            raise Refusal(_no_such_option(str(name), quoted(known)), code="no-such-option")
        known[name].check(value)


def _no_such_option(name: str, known: str) -> str:
    # It could be any text, so only a plain word is repeated.
    if re.fullmatch("[a-z_-]{1,32}", name):
        return msg("This game has no option `{option}`. It has {known}.", option=name, known=known)
    return msg("This game has no option of that name. It has {known}.", known=known)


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
