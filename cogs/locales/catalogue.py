"""A language whose sentences come from a `.po` file, and whose grammar comes from CLDR."""

import gettext
import logging
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po

from cogs.locales import _grammar, direction
from cogs.locales.language import Language
from rules.text.messages import Wording, msg_in

log = logging.getLogger(__name__)

# CLDR says which kind of ordinal a number takes, but not how it is written.
_ORDINALS = {
    "one": msg_in("ordinal of CLDR's kind 'one'", "{number}st", number=1),
    "two": msg_in("ordinal of CLDR's kind 'two'", "{number}nd", number=2),
    "few": msg_in("ordinal of CLDR's kind 'few'", "{number}rd", number=3),
    "many": msg_in("ordinal of CLDR's kind 'many'", "{number}th", number=4),
    "other": msg_in("ordinal of CLDR's kind 'other'", "{number}th", number=4),
}

Key = tuple[str | None, str, bool]
"""A message's context, its English, and whether it has a plural."""


class Entry(NamedTuple):
    english: tuple[str, ...]
    forms: tuple[str, ...]
    """Empty if the translation is missing or fuzzy."""


class Catalogue(Language):
    """A translation that is missing, fuzzy or broken is left out, so that the English shows."""

    def __init__(self, path: Path) -> None:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            read = read_po(map(_if_whole, file))
        named = read.language_team not in ("", Catalog().language_team)
        self.name = read.language_team.partition("<")[0].strip() if named else path.stem
        self.plurals = read.num_plurals
        self.entries = dict(_keyed(message) for message in read if message.id)
        self._code, self._form_for = path.stem, gettext.c2py(read.plural_expr)
        self._checked: dict[Key, Sequence[str]] = {}

    @cached_property
    def right_to_left(self) -> bool:
        return _grammar.is_right_to_left(self._code)

    def sentence(self, text: str, context: str | None) -> str:
        forms = self._forms((context, text, False)) if text else None
        return forms[0] if forms else text

    def sentence_for(self, one: str, many: str, count: int, context: str | None) -> str:
        forms, form = self._forms((context, one, True)), self._form_for(abs(count))
        return forms[form] if form < len(forms) else one if count == 1 else many

    def fill_for(self, wording: Wording, template: str, values: Mapping[str, object]) -> str:
        if values and self.right_to_left:
            values = direction.isolate_values(template, values)
        return super().fill_for(wording, template, values)

    def is_singular(self, count: int) -> bool:
        return _grammar.plural_kind(self._code, count) == "one"

    def number(self, value: float, places: int, grouped: bool) -> str:
        return _grammar.number(self._code, value, places, grouped)

    def percent(self, share: float, places: int) -> str:
        return _grammar.percent(self._code, share, places)

    def ordinal(self, number: int) -> str:
        kind = _ORDINALS.get(_grammar.ordinal_kind(self._code, number), _ORDINALS["other"])
        forms = self._forms((kind.context, kind.id, False))
        if not forms:
            return super().ordinal(number)
        return forms[0].format(number=self.number(number, 0, True))

    def listed(self, items: Sequence[str], last: str) -> str:
        return _grammar.listed(self._code, tuple(items), last)

    def span(self, number: int, unit: str) -> str:
        return _grammar.span(self._code, number, unit)

    def _forms(self, key: Key) -> Sequence[str]:
        """Each is checked when it is first needed, so that a catalogue loads quickly."""
        if (forms := self._checked.get(key)) is None:
            english, forms = self.entries.get(key, Entry((), ()))
            if not can_be_filled(forms, english):
                log.warning("%s.po has the wrong values for %r.", self._code, key[1])
                forms = ()
            self._checked[key] = forms
        return forms


def can_be_filled(forms: Sequence[str], english: Sequence[str]) -> bool:
    given = values_in(english) | ({("count", "", None)} if english[1:] else set())
    try:
        return values_in(forms) <= given
    except ValueError:
        return False


def values_in(templates: Sequence[str]) -> set[tuple[str, str | None, str | None]]:
    fields = (field for template in templates for field in Formatter().parse(template))
    return {(name, spec, conversion) for _, name, spec, conversion in fields if name is not None}


def _if_whole(line: str) -> str:
    """Babel would take a line's last letter for the quote that it lacks."""
    return line if line.startswith("#") or line.rstrip().endswith('"') else ""


def _keyed(message: Message) -> tuple[Key, Entry]:
    english, forms = _each(message.id), _each(message.string or "")
    usable = all(forms) and not message.fuzzy
    key = message.context, english[0], message.pluralizable
    return key, Entry(english, forms if usable else ())


def _each(texts: str | Iterable[str]) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)
