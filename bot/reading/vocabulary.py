"""The words that a reader knows, which are messages like any other."""

import unicodedata
from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeVar

from rules.text.typed import plain

Translate = Callable[[str], str]

_T = TypeVar("_T")
_LOOK_ALIKE = str.maketrans("يك", "یک")  # Persian is often typed on an Arabic keyboard


def folded(typed: str) -> str:
    """In lower case, without accents, and with single spaces."""
    letters = unicodedata.normalize("NFD", plain(typed).casefold().translate(_LOOK_ALIKE))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def meanings(words: Mapping[_T, str], translate: Translate) -> dict[str, _T]:
    """`words` has a list with commas for each meaning. The typist's language beats English."""
    return {
        word: meaning
        for say in (str, translate)
        for meaning, listed in words.items()
        for word in words_of(say(listed))
    }


@cache
def words_of(listed: str) -> tuple[str, ...]:
    """Only for the catalogues' lists, which are few."""
    return tuple(folded(word) for word in plain(listed).split(","))
