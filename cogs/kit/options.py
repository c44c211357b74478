"""Slash commands whose options come from their one declaration in `rules`."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from inspect import Parameter, Signature
from types import EllipsisType
from typing import Any

from discord import Interaction, app_commands

from cogs.kit.escaping import clip
from rules.games.options import AnyOption, Chosen, Value
from rules.text.messages import Joined

Order = Sequence[str | EllipsisType]
"""The names of options, as Discord is to list them. `...` stands for all that are not named."""

TABLE_ORDER: Order = (
    *("against", "weekly", "role", "ante", "starts", "best-of", "prizes", "wait", "timer", "pace"),
    ...,
    *("hints", "for-the-box", "clear"),
)
"""Who, for what and when come before a game's own rules, in every command that sets a table."""


def command_with_options(
    name: str,
    description: str,
    options: Iterable[AnyOption],
    handler: Callable[..., Awaitable[None]],
    *,
    order: Order,
    bare_choices: bool = False,
    **fixed: tuple[Any, str, object],
) -> app_commands.Command[Any, ..., None]:
    """`handler` gets the interaction, what was typed for `options`, and `fixed` as keywords.

    Each of `fixed` is a type, a description and a default, which is `...` where it is required.
    `bare_choices` names each choice by its value alone, which saves Discord's characters.
    """
    by_identifier = {option.name.replace("-", "_"): option for option in options}

    async def callback(interaction: Interaction, **given: Any) -> None:
        typed: Chosen = {
            option.name: given[identifier]
            for identifier, option in by_identifier.items()
            if given[identifier] is not None
        }
        await handler(interaction, typed, **{key: given[key] for key in fixed})

    def place(key: str) -> tuple[bool, int]:
        """Discord wants the required options first."""
        name = key.replace("_", "-")
        return declared[key][2] is not ..., order.index(name if name in order else ...)

    declared = fixed | {key: (_type_of(o), o.help, None) for key, o in by_identifier.items()}
    parameters = {key: declared[key] for key in sorted(declared, key=place)}
    vars(callback)["__signature__"] = Signature(
        [
            Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD),
            *(
                Parameter(
                    key,
                    Parameter.KEYWORD_ONLY,
                    annotation=kind,
                    default=Parameter.empty if default is ... else default,
                )
                for key, (kind, _, default) in parameters.items()
            ),
        ]
    )
    # A bare message would be made a plain `str`, which the translator cannot word.
    descriptions = {
        key: app_commands.locale_str(words) for key, (_, words, _) in parameters.items()
    }
    app_commands.describe(**descriptions)(callback)
    app_commands.rename(**{key: key.replace("_", "-") for key in parameters})(callback)
    app_commands.choices(
        **{
            key: choices
            for key, option in by_identifier.items()
            if (choices := _choices(option, bare_choices))
        }
    )(callback)
    return app_commands.Command(name=name, description=description, callback=callback)


def _type_of(option: AnyOption) -> Any:
    if option.span is None:
        return type(option.default)
    return app_commands.Range[int, option.span[0], option.span[-1]]


def _choices(option: AnyOption, bare: bool) -> list[app_commands.Choice[Any]]:
    if option.span is not None or isinstance(option.default, bool):
        return []

    def label(value: Value, words: str) -> str:
        if bare:
            return str(value)
        name = Joined(" · ", [value, words]) if isinstance(value, str) else words
        return clip(name, 100)

    return [
        app_commands.Choice(name=label(value, words), value=value)
        for value, words in option.choices.items()
    ]
