from functools import cache

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from cogs import locales
from cogs.kit.voice import voice_for


@pytest.fixture
def catalogue(tmp_path, monkeypatch):
    """Writes a language, in a folder that has no others. A key may be a context and a message."""

    def forget():
        for cached in (locales.available, locales.nearest, locales.language, voice_for):
            cached.cache_clear()

    def write(code, translations):
        entries = Catalog(code.replace("-", "_"), language_team=f"Named {code}")
        for key, words in translations.items():
            context, english = key if isinstance(key, tuple) else (None, key)
            entries.add(english, words, context=context)
        with (tmp_path / f"{code}.po").open("wb") as file:
            write_po(file, entries)
        forget()
        return tmp_path / f"{code}.po"

    monkeypatch.setattr(locales, "FOLDER", tmp_path)
    # A cache of its own, so that the next test need not read the real catalogues again.
    monkeypatch.setattr(locales, "language", cache(locales.language.__wrapped__))
    forget()
    yield write
    forget()
