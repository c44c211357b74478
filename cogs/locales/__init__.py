"""The languages. Each but English is one gettext catalogue in this folder, such as `pt-BR.po`.

A catalogue is read when somebody first needs its language, so nothing is compiled, and a bot that
speaks only English never imports Babel. `python -m cogs.locales` extracts the template.
"""

from functools import cache
from pathlib import Path

from cogs.locales.language import Language

FOLDER = Path(__file__).parent
ENGLISH = "en"
PSEUDO = "pseudo"
"""English without its letters, which shows up any text that would not be translated."""


@cache
def available() -> tuple[str, ...]:
    """The codes of the languages that players can have."""
    return (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))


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
