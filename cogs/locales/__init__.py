"""The languages. Each but English is one gettext catalogue in this folder, such as `pt-BR.po`.

A catalogue is read when somebody first needs its language, so nothing is compiled.
`python -m cogs.locales` extracts the template.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

from cogs.locales.language import Language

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
    others = {code: _name(FOLDER / f"{code}.po") for code in available()[1:]}
    return {ENGLISH: "English", **others}


def fingerprint() -> str:
    """It changes whenever a catalogue does, and takes none of the time of reading them."""
    digest = hashlib.sha256()
    for code in available()[1:]:
        digest.update(code.encode() + (FOLDER / f"{code}.po").read_bytes())
    return digest.hexdigest()


@cache
def _name(path: Path) -> str:
    with path.open(encoding="utf-8", errors="replace") as file:
        found = (re.match(r'"Language-Team: ([^\\<"]+)', line) for line in file)
        return next((name[1].strip() for name in found if name), path.stem)


@cache
def nearest(locale: str) -> str | None:
    """Our language for one of Discord's locales, such as `es` for `es-419`."""
    if locale in available():
        return locale
    family = locale.partition("-")[0]
    return next((code for code in available() if code.partition("-")[0] == family), None)


@cache
def language(code: str) -> Language:
    """English, if there is no such language."""
    if code == PSEUDO:
        from cogs.locales.pseudo import Pseudo

        return Pseudo()
    if code == ENGLISH or code not in available():
        return Language()
    from cogs.locales.catalogue import Catalogue

    return Catalogue(FOLDER / f"{code}.po")
