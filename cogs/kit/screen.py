"""A Components V2 message, ready to send or to edit in.

Buttons and menus hold no state. All they know is in their `custom_id`, which is a stored format:
`pd:`, a verb, and its arguments, separated by colons.
"""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import discord
from discord import ButtonStyle, ui

from cogs.kit.fitting import fit

PREFIX = "pd"
MENU_SIZE = 25
FELT = 0x1F7A4D
GOLD = 0xE8B339
GREY = 0x80848E

Item = ui.Item[ui.LayoutView]
Row = ui.ActionRow[ui.LayoutView]
Button = ui.Button[ui.LayoutView]


class Screen:
    """Strings become text, and empty parts are left out. An `accent` puts it all in a frame."""

    def __init__(
        self,
        *parts: Item | str | None,
        accent: int | None = None,
        files: Mapping[str, bytes] | None = None,
        pings: Iterable[int] = (),
        role_ping: int | None = None,
    ) -> None:
        items = [ui.TextDisplay(part) if isinstance(part, str) else part for part in parts if part]
        self.view = ui.LayoutView(timeout=None)
        for item in items if accent is None else [ui.Container(*items, accent_colour=accent)]:
            self.view.add_item(item)
        fit(self.view)
        # discord.py keeps no finished view, so nothing builds up. The router takes every press.
        self.view.stop()
        self.files = files or {}
        self._mentions = discord.AllowedMentions(
            everyone=False,
            users=[discord.Object(user_id) for user_id in pings],
            roles=[discord.Object(role_ping)] if role_ping else False,
        )

    def to_send(self) -> dict[str, Any]:
        """Keyword arguments for a new message."""
        return self._arguments("files") if self.files else self._arguments(None)

    def to_edit(self) -> dict[str, Any]:
        """Keyword arguments for an edit, which replaces any earlier files."""
        return self._arguments("attachments")

    def _arguments(self, files_as: str | None) -> dict[str, Any]:
        arguments: dict[str, Any] = {"view": self.view, "allowed_mentions": self._mentions}
        if files_as:
            files = self.files.items()
            arguments[files_as] = [discord.File(io.BytesIO(data), name) for name, data in files]
        return arguments


def custom_id(verb: str, *arguments: object) -> str:
    return ":".join([PREFIX, verb, *map(str, arguments)])


def button(
    label: str,
    verb: str,
    *arguments: object,
    style: ButtonStyle = ButtonStyle.secondary,
    disabled: bool = False,
) -> Button:
    return ui.Button(
        label=label, custom_id=custom_id(verb, *arguments), style=style, disabled=disabled
    )


def rows(buttons: Sequence[Button | None], each: int = 5) -> list[Row]:
    present = [item for item in buttons if item]
    return [ui.ActionRow(*present[n : n + each]) for n in range(0, len(present), each)]


def under_words(buttons: Sequence[Button]) -> ui.View:
    """Buttons for a message that has plain words, which a screen cannot."""
    view = ui.View(timeout=None)
    for each in buttons:
        view.add_item(each)
    view.stop()
    return view


def menu(
    placeholder: str,
    choices: Mapping[str, str],
    verb: str,
    *arguments: object,
    current: str | None = None,
) -> Row:
    """`choices` are labels by value."""
    options = [
        discord.SelectOption(label=label, value=value, default=value == current)
        for value, label in choices.items()
    ]
    return ui.ActionRow(
        ui.Select(custom_id=custom_id(verb, *arguments), placeholder=placeholder, options=options)
    )


def divider() -> Item:
    return ui.Separator()


def picture(filename: str, alt: str) -> Item:
    """Shows one of the screen's files."""
    return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{filename}", description=alt))


def download(filename: str) -> Item:
    """Offers one of the screen's files."""
    return ui.File(f"attachment://{filename}")
