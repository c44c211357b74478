"""Typed options, short enough for a custom id. Both forms are stored, in old buttons."""

import re
import zlib
from string import ascii_letters

from cogs.kit.presses import UnknownPress, number
from rules.games.options import AnyOption, Chosen, Value

_PART = re.compile("([A-Za-z]{3})(-?[0-9]+)?")

# For each place in 1.0's verb `thread`: the option, and its choices unless it is a number.
_Places = dict[str, tuple[Value, ...]]
_GAME_PLACES: dict[str, _Places] = {
    "shut-the-box": {
        "rounds": (),
        "variant": ("plain", "full-house", "fecha-a-caixa", "thai", "double-shutter"),
        "tiles": (9, 10, 12),
        "closing": ("any", "dice"),
        "scoring": ("sum", "digits", "count"),
        "one-die": ("high-shut", "total-six", "never"),
        "limit": (),
        "ties": ("share", "playoff"),
    },
    "cant-stop": {"board": ("ten", "classic"), "claims": ("own", "all"), "columns": (3, 4, 5)},
    "high-rollers": {},
}
_TABLE_PLACES: _Places = {
    "timer": (30, 60, 120, 300, 900, 3_600, 28_800, 86_400, 172_800),
    "pace": ("normal", "quick"),
    "hints": ("auto", "on", "off"),
}


def pack(options: tuple[AnyOption, ...], typed: Chosen) -> str:
    """Three letters for each option that was typed, and then its number if it takes any.

    The letters come from the option's name and choice, so no other option can change them.
    """
    numbers = {option.name for option in options if option.span}
    return "".join(
        f"{_tag(name)}{value}" if name in numbers else _tag(f"{name}={value}")
        for name, value in typed.items()
    )


def unpack(options: tuple[AnyOption, ...], packed: str) -> Chosen:
    numbers = {_tag(option.name): option.name for option in options if option.span}
    choices: dict[str, tuple[str, Value]] = {
        _tag(f"{option.name}={value}"): (option.name, value)
        for option in options
        if not option.span
        for value in option.choices
    }
    if _PART.sub("", packed):
        raise UnknownPress
    try:
        return dict(
            (numbers[tag], number(digits)) if digits else choices[tag]
            for tag, digits in _PART.findall(packed)
        )
    except KeyError:
        raise UnknownPress from None


def unpack_by_position(game: str, packed: str, *, night: bool) -> Chosen:
    """As 1.0 packed them: between commas, a number or the index of a choice."""
    try:
        places: _Places = {"ante": (), **_GAME_PLACES[game], **_TABLE_PLACES}
        if night:
            places["prizes"] = ("winner", "50/30/20")
        elif game == "shut-the-box":
            places["for-the-box"] = (False, True)
        return {
            name: choices[number(part)] if choices else number(part)
            for (name, choices), part in zip(places.items(), packed.split(","), strict=True)
            if part
        }
    except (LookupError, ValueError):
        raise UnknownPress from None


def _tag(words: str) -> str:
    code, base = zlib.crc32(words.encode()), len(ascii_letters)
    return "".join(ascii_letters[code // base**place % base] for place in range(3))
