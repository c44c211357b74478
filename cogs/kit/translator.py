"""Gives Discord the descriptions of commands and options, and the names of choices."""

from discord import Locale
from discord.app_commands import (
    TranslationContextLocation,
    TranslationContextTypes,
    Translator,
    locale_str,
)

from cogs import locales
from cogs.kit.escaping import clip
from rules.messages import Phrase

_LONGEST = 100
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

    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        code = locales.nearest(locale.value)
        if code is None or code == locales.ENGLISH or context.location not in _TRANSLATED:
            return None
        english, language = string.message, locales.language(code)
        if isinstance(english, Phrase):
            words = english.worded(language)
        else:
            words = language.sentence(english, None)
        return None if words == english else clip(words, _LONGEST)
