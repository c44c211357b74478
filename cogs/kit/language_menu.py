"""Choosing a language, in a menu or in a command's option."""

from discord import Interaction, app_commands

from cogs import locales
from cogs.kit.presses import UnknownPress, picked
from cogs.kit.screen import MENU_SIZE, Row, menu
from cogs.kit.voice import translate


def choices(automatic: str) -> list[app_commands.Choice[str]]:
    """`automatic` is the message that names `auto`."""
    return [app_commands.Choice(name=name, value=code) for code, name in _names(automatic).items()]


def row(placeholder: str, automatic: str, verb: str, current: str | None = None) -> Row:
    """The globe finds it for somebody who cannot read the rest of the screen."""
    labels = {code: f"🌐 {translate(name)}" for code, name in _names(automatic).items()}
    return menu(f"🌐 {placeholder}", labels, verb, current=current)


def chosen(interaction: Interaction) -> str:
    if (code := picked(interaction)) not in (locales.AUTO, *locales.available()):
        raise UnknownPress
    return code


def _names(automatic: str) -> dict[str, str]:
    return dict([(locales.AUTO, automatic), *locales.names().items()][:MENU_SIZE])
