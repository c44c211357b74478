"""The stored names of sets of rules, such as `9 tiles, any, high-shut, sum`, in words."""

from cogs.kit.voice import tr, tr_n, translate
from rules.messages import msg_in

_VALUES = {
    str(value): value
    for value in (
        msg_in("an option's value", "full-house"),
        msg_in("an option's value", "fecha-a-caixa"),
        msg_in("an option's value", "thai"),
        msg_in("an option's value", "double-shutter"),
        msg_in("an option's value", "any"),
        msg_in("an option's value", "dice"),
        msg_in("an option's value", "high-shut"),
        msg_in("an option's value", "total-six"),
        msg_in("an option's value", "never"),
        msg_in("an option's value", "sum"),
        msg_in("an option's value", "digits"),
        msg_in("an option's value", "count"),
        msg_in("an option's value", "ten"),
        msg_in("an option's value", "classic"),
        msg_in("an option's value", "claims own"),
        msg_in("an option's value", "claims all"),
    )
}


def scale_in_words(stored: str) -> str:
    """A part that is not known here is shown as it is stored."""
    return ", ".join(map(_part, stored.split(", ")))


def _part(stored: str) -> str:
    match stored.split(" "):
        case [number, "tiles"]:
            return tr_n("{count} tile", "{count} tiles", int(number))
        case [number, "columns"]:
            return tr_n("{count} column", "{count} columns", int(number))
        case ["first", "to", number]:
            return tr("first to {wins}", wins=number)
    return translate(_VALUES.get(stored, stored))
