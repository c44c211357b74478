"""The languages. Each but English is one gettext catalogue in this folder, such as `pt-BR.po`.

The bot reads them as it starts, so nothing is compiled.
`python -m cogs.locales` extracts the template.
"""

import asyncio
import hashlib
import logging
from functools import cache
from pathlib import Path

from cogs.locales.language import Language

log = logging.getLogger(__name__)

FOLDER = Path(__file__).parent
ENGLISH = "en"
AUTO = "auto"
"""In place of a language: whichever Discord is set to."""
PSEUDO = "pseudo"
"""English without its letters, which shows up any text that would not be translated."""


@cache
def available() -> tuple[str, ...]:
    """The codes of the languages that players can have."""
    return (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))


def names() -> dict[str, str]:
    """What each language calls itself, by its code."""
    return {code: language(code).name for code in available()}


async def read_all() -> None:
    """At the start and in a thread, so that no player waits for a catalogue to be read."""
    await asyncio.to_thread(lambda: [language(code) for code in available()])


def fingerprint() -> str:
    """It changes whenever a catalogue does, and takes none of the time of reading them."""
    digest = hashlib.sha256()
    for code in available()[1:]:
        digest.update(code.encode() + (FOLDER / f"{code}.po").read_bytes())
    return digest.hexdigest()


@cache
def nearest(locale: str) -> str | None:
    """Our language for one of Discord's locales, such as `es` for `es-419`."""
    if locale in available():
        return locale
    family = locale.partition("-")[0]
    return next((code for code in available() if code.partition("-")[0] == family), None)


@cache
def language(code: str) -> Language:
    """English, if there is no such language, or its catalogue cannot be read."""
    if code == PSEUDO:
        from cogs.locales.pseudo import Pseudo

        return Pseudo()
    if code == ENGLISH or code not in available():
        return Language()
    from cogs.locales.catalogue import Catalogue

    try:
        return Catalogue(FOLDER / f"{code}.po")
    except (ValueError, LookupError) as error:
        log.warning("%s.po cannot be read, so English shows in its place: %s", code, error)
        return Language()
