"""The last step for a screen or a form in another language: its direction, and Discord's limits.

English is written to fit. A translation may be of any length, and is clipped where it is too long.
"""

from collections.abc import Iterable
from typing import Any

from discord import ui

from cogs import locales
from cogs.kit.emphasis import secured
from cogs.kit.escaping import MOST_CHARACTERS, clip
from cogs.kit.voice import current
from cogs.locales import direction

_BUTTON, _OPTION, _MENU, _ALT_TEXT, _FORM_LABEL, _FORM_HELP = 80, 100, 150, 1_024, 45, 100


def fit(view: ui.LayoutView | ui.Modal) -> None:
    code = current().language
    if code == locales.ENGLISH:
        return
    leftwards = locales.language(code).right_to_left

    def shorten(holder: object, field: str, most: int) -> None:
        if (words := getattr(holder, field)) and (leftwards or len(words) > most):
            marked = direction.label(words) if leftwards else words
            setattr(holder, field, marked if len(marked) <= most else clip(words, most))

    if isinstance(view, ui.Modal):
        shorten(view, "title", _FORM_LABEL)
    displays = []
    for item in view.walk_children():
        if isinstance(item, ui.Button):
            shorten(item, "label", _BUTTON)
        elif isinstance(item, ui.TextDisplay):
            displays.append(item)
        elif isinstance(item, ui.MediaGallery):
            for picture in item.items:
                if len(picture.description or "") > _ALT_TEXT:
                    picture.description = clip(picture.description or "", _ALT_TEXT)
        elif isinstance(item, ui.Label):
            shorten(item, "text", _FORM_LABEL)
            shorten(item, "description", _FORM_HELP)
        elif isinstance(item, ui.TextInput):
            shorten(item, "placeholder", _FORM_HELP)
        elif hasattr(item, "placeholder"):
            shorten(item, "placeholder", _MENU)
            for option in getattr(item, "options", ()):
                shorten(option, "label", _OPTION)
                shorten(option, "description", _OPTION)
    _fit_text(displays, leftwards)


def _fit_text(displays: list[ui.TextDisplay[Any]], leftwards: bool) -> None:
    texts = (display.content for display in displays)
    marked = [secured(direction.right_to_left(each) if leftwards else each) for each in texts]
    # A full page has no room for marks, and its words matter more.
    if _excess(marked) <= 0:
        for display, content in zip(displays, marked, strict=True):
            display.content = content
        return
    while (excess := _excess(display.content for display in displays)) > 0:
        longest = max(displays, key=lambda display: len(display.content))
        size = len(longest.content)
        longest.content = clip(longest.content, max(size - excess, size // 2))


def _excess(texts: Iterable[str]) -> int:
    return len("".join(texts).encode("utf-16-le", "replace")) // 2 - MOST_CHARACTERS
