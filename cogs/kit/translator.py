"""Gives Discord the descriptions of commands and options, and the names of choices."""

from collections.abc import Iterator, Mapping
from typing import Any

from discord import Locale
from discord.app_commands import (
    CommandTree,
    TranslationContextLocation,
    TranslationContextTypes,
    Translator,
    locale_str,
)

from cogs import locales
from cogs.kit.escaping import clip
from rules.text.messages import Phrase

_LONGEST = 100
_LONGEST_COMMAND = 8_000
"""In all, with its subcommands. Discord counts each text in whichever language it is longest."""
_TRANSLATED = (
    TranslationContextLocation.command_description,
    TranslationContextLocation.group_description,
    TranslationContextLocation.parameter_description,
    TranslationContextLocation.choice_name,
)
"""Names stay English, so that the docs and a friend's advice work everywhere."""


class CatalogueTranslator(Translator):
    """Write each description as a `msg`.

    `app_commands.describe` makes a plain `str` of it, which is still found by its text. So one
    with values or a context must be given to `describe` inside a `locale_str`.
    """

    def __init__(self, tree: CommandTree[Any] | None = None) -> None:
        """With a `tree`, the longest translations are clipped until each command fits."""
        self._unmeasured = tree
        self._room: dict[str, int] = {}

    def fingerprint(self) -> str:
        """Tells the bot whether to sync, without its having to translate anything."""
        return locales.fingerprint()

    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        code = locales.nearest(locale.value)
        if code is None or code == locales.ENGLISH:
            return None
        if self._unmeasured:
            tree, self._unmeasured = self._unmeasured, None
            await self._share_room(tree)
        english, language = string.message, locales.language(code)
        if isinstance(english, Phrase):
            words = english.worded(language)
        else:
            words = language.sentence(english, None)
        return None if words == english else clip(words, self._room.get(english, _LONGEST))

    async def _share_room(self, tree: CommandTree[Any]) -> None:
        for command in tree.get_commands():
            texts = list(_texts(await command.get_translated_payload(tree, self)))
            width = _LONGEST
            while width and _size(texts, width) > _LONGEST_COMMAND:
                width -= 1
            for english, _ in texts:
                room = max(width, len(english))
                self._room[english] = min(room, self._room.get(english, _LONGEST))


def _texts(node: Mapping[str, Any]) -> Iterator[tuple[str, int]]:
    """All that Discord counts in a command, each with the length of its longest translation."""
    for field in node.keys() & {"name", "description", "value"}:
        translations = node.get(f"{field}_localizations") or {}
        yield str(node[field]), max(map(len, translations.values()), default=0)
    for child in (*node.get("options", ()), *node.get("choices", ())):
        yield from _texts(child)


def _size(texts: list[tuple[str, int]], width: int) -> int:
    return sum(max(len(english), min(longest, width)) for english, longest in texts)
