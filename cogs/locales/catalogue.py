"""A language whose sentences come from a `.po` file, and whose grammar comes from CLDR."""

import gettext
import logging
import re
from collections.abc import Sequence
from pathlib import Path
from string import Formatter

from babel import Locale, lists, numbers, units
from babel.messages.pofile import read_po

from cogs.locales.language import Language
from rules.messages import msg_in

log = logging.getLogger(__name__)

# CLDR says which kind of ordinal a number takes, but not how it is written.
_ORDINALS = {
    "one": msg_in("ordinal of CLDR's kind 'one'", "{number}st", number=1),
    "two": msg_in("ordinal of CLDR's kind 'two'", "{number}nd", number=2),
    "few": msg_in("ordinal of CLDR's kind 'few'", "{number}rd", number=3),
    "many": msg_in("ordinal of CLDR's kind 'many'", "{number}th", number=4),
    "other": msg_in("ordinal of CLDR's kind 'other'", "{number}th", number=4),
}


class Catalogue(Language):
    """A translation that is missing, fuzzy or broken is left out, so that the English shows."""

    def __init__(self, path: Path) -> None:
        self._locale = Locale.parse(path.stem, sep="-")
        with path.open("rb") as file:
            catalogue = read_po(file, locale=self._locale)
        self._form_for = gettext.c2py(catalogue.plural_expr)
        self._forms: dict[tuple[str | None, str, bool], Sequence[str]] = {}
        for entry in catalogue:
            ids, forms = _each(entry.id), _each(entry.string or "")
            if not entry.id or entry.fuzzy or not all(forms):
                continue
            if _can_be_filled(forms, ids):
                self._forms[entry.context, ids[0], entry.pluralizable] = forms
            else:
                log.warning("%s has the wrong values for %r.", path.name, ids[0])

    def sentence(self, text: str, context: str | None) -> str:
        forms = self._forms.get((context, text, False))
        return forms[0] if forms else text

    def sentence_for(self, one: str, many: str, count: int, context: str | None) -> str:
        forms, form = self._forms.get((context, one, True), ()), self._form_for(abs(count))
        return forms[form] if form < len(forms) else one if count == 1 else many

    def is_singular(self, count: int) -> bool:
        return self._locale.plural_form(count) == "one"

    def number(self, value: float, places: int, grouped: bool) -> str:
        pattern = f"#,##0.{'0' * places}" if places else "#,##0"
        return numbers.format_decimal(value, pattern, self._locale, group_separator=grouped)

    def percent(self, share: float, places: int) -> str:
        pattern = self._locale.percent_formats[None].pattern
        if places:
            pattern = re.sub("0(?![0#,])", f"0.{'0' * places}", pattern)
        return numbers.format_percent(share, pattern, self._locale)

    def ordinal(self, number: int) -> str:
        kind = _ORDINALS.get(self._locale.ordinal_form(number), _ORDINALS["other"])
        forms = self._forms.get((kind.context, kind.id, False))
        if not forms:
            return super().ordinal(number)
        return forms[0].format(number=self.number(number, 0, True))

    def listed(self, items: Sequence[str], last: str) -> str:
        return lists.format_list(items, "or" if last == "or" else "standard", self._locale)

    def span(self, number: int, unit: str) -> str:
        return units.format_unit(number, f"duration-{unit}", "long", locale=self._locale)


def _each(text: str | Sequence[str]) -> Sequence[str]:
    return [text] if isinstance(text, str) else text


def _can_be_filled(forms: Sequence[str], ids: Sequence[str]) -> bool:
    given = _values_in(ids) | ({("count", "", None)} if len(ids) > 1 else set())
    try:
        return _values_in(forms) <= given
    except ValueError:
        return False


def _values_in(templates: Sequence[str]) -> set[tuple[str, str | None, str | None]]:
    fields = (field for template in templates for field in Formatter().parse(template))
    return {(name, spec, conversion) for _, name, spec, conversion in fields if name is not None}
