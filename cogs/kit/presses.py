"""Takes each button, menu and form to the method that declared its verb.

This stands in for discord.py's `DynamicItem`, which silently drops a press whose button has left
the message, and only logs an error.
"""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any, TypeVar, cast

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


class Router:
    def __init__(self) -> None:
        self._routes: dict[str, tuple[Handler, list[inspect.Parameter]]] = {}

    def add(self, cog: object) -> None:
        for name, method in inspect.getmembers(type(cog), lambda member: hasattr(member, "verb")):
            if method.verb in self._routes:
                raise ValueError(f"two methods take the verb {method.verb}")
            _, _, *parameters = inspect.signature(method).parameters.values()
            self._routes[method.verb] = getattr(cog, name), parameters

    def module_of(self, interaction: Interaction) -> str | None:
        """Where the method that would take this press is written."""
        route = self._routes.get(f"{interaction.custom_id}:".split(":")[1])
        return route[0].__module__ if route else None

    async def route(self, interaction: Interaction) -> None:
        prefix, verb, *texts = f"{_data(interaction).get('custom_id')}:".split(":")
        handler, parameters = self._routes.get(verb, (None, []))
        texts = texts[:-1]
        needed = sum(each.default is each.empty for each in parameters)
        if prefix != PREFIX or handler is None or not needed <= len(texts) <= len(parameters):
            raise UnknownPress
        given = zip(parameters, texts, strict=False)
        arguments = [number(text) if each.annotation is int else text for each, text in given]
        await handler(interaction, *arguments)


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
