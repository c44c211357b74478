"""Takes each button, menu and form to the method that declared its verb.

This stands in for discord.py's `DynamicItem`, which silently drops a press whose button has left
the message, and only logs an error.
"""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from operator import call
from typing import Any, NamedTuple, TypeVar, cast

from discord import Interaction

from cogs.kit.screen import PREFIX
from rules.refusal import Refusal
from rules.text.messages import msg

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_NUMBER = re.compile(r"-?[0-9]{1,18}")


class UnknownPress(Refusal):
    def __init__(self) -> None:
        super().__init__(
            msg("That is not a button that this bot knows. `/table show` has fresh ones."),
            code="unknown-press",
        )


def on_press(verb: str) -> Callable[[H], H]:
    """Marks a cog's method. After the interaction, it takes the custom id's `int`s and `str`s.

    Discord keeps old buttons, so an argument that is added to a verb needs a default.
    """

    def mark(method: H) -> H:
        vars(method)["verb"] = verb
        return method

    return mark


class _Route(NamedTuple):
    handler: Handler
    readers: list[Callable[[str], int | str]]
    """One for each argument."""
    needed: int


class Router:
    def __init__(self) -> None:
        self._routes: dict[str, _Route] = {}

    def add(self, cog: object) -> None:
        for name, method in inspect.getmembers(type(cog), lambda member: hasattr(member, "verb")):
            if method.verb in self._routes:
                raise ValueError(f"two methods take the verb {method.verb}")
            _, _, *parameters = inspect.signature(method).parameters.values()
            self._routes[method.verb] = _Route(
                getattr(cog, name),
                [number if each.annotation is int else str for each in parameters],
                sum(each.default is each.empty for each in parameters),
            )

    def module_of(self, interaction: Interaction) -> str | None:
        """Where the method that would take this press is written."""
        route = self._routes.get(f"{interaction.custom_id}:".split(":")[1])
        return route.handler.__module__ if route else None

    async def route(self, interaction: Interaction) -> None:
        prefix, verb, *texts = f"{interaction.custom_id}:".split(":")
        route, texts = self._routes.get(verb), texts[:-1]
        if prefix != PREFIX or not route or not route.needed <= len(texts) <= len(route.readers):
            raise UnknownPress
        await route.handler(interaction, *map(call, route.readers, texts))


def number(text: str) -> int:
    if not _NUMBER.fullmatch(text):
        raise UnknownPress
    return int(text)


def snowflake(text: str) -> int:
    """A Discord id, which can be longer than a `number`."""
    if not (re.fullmatch("[0-9]{1,19}", text) and int(text) < 2**63):
        raise UnknownPress
    return int(text)


def picked(interaction: Interaction) -> str:
    """The value that was chosen in a menu."""
    if not (values := all_picked(interaction)):
        raise UnknownPress
    return values[0]


def all_picked(interaction: Interaction) -> list[str]:
    """The values that are ticked in a menu which takes several."""
    return [str(value) for value in _data(interaction).get("values") or ()]


def filled_in(interaction: Interaction, field: str) -> str:
    """What was typed or chosen in a form."""
    for component in _walk(_data(interaction)):
        if component.get("custom_id") == field:
            return str(component.get("value") or next(iter(component.get("values", ())), ""))
    raise UnknownPress


def _data(interaction: Interaction) -> Mapping[str, Any]:
    return cast("Mapping[str, Any]", interaction.data or {})


def _walk(node: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    for child in [*node.get("components", ()), *filter(None, [node.get("component")])]:
        yield child
        yield from _walk(child)
