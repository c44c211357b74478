"""A language whose sentences come from a `.po` file, and whose grammar comes from CLDR."""

import gettext
import logging
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from cogs.locales import _grammar, _po, checks, direction
from cogs.locales.language import Language
from rules.messages import Wording, msg_in

log = logging.getLogger(__name__)

# CLDR says which kind of ordinal a number takes, but not how it is written.
_ORDINALS = {
    "one": msg_in("ordinal of CLDR's kind 'one'", "{number}st", number=1),
    "two": msg_in("ordinal of CLDR's kind 'two'", "{number}nd", number=2),
    "few": msg_in("ordinal of CLDR's kind 'few'", "{number}rd", number=3),
    "many": msg_in("ordinal of CLDR's kind 'many'", "{number}th", number=4),
    "other": msg_in("ordinal of CLDR's kind 'other'", "{number}th", number=4),
}
_ABSENT = _po.Entry((), ())


class Catalogue(Language):
    """A translation that is missing, fuzzy or broken is left out, so that the English shows."""

    def __init__(self, path: Path) -> None:
        self._code, self._entries = path.stem, _po.read(path)
        self._checked: dict[_po.Key, Sequence[str]] = {}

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

    @cached_property
    def _form_for(self) -> Callable[[int], int]:
        header = "".join(self._entries.get(_po.HEADER, _ABSENT).forms)
        if rule := re.search(r"\bplural=([^;\n]+)", header):
            with suppress(ValueError):
                return gettext.c2py(rule[1])
        return lambda count: int(count != 1)

    def _forms(self, key: _po.Key) -> Sequence[str]:
        """Each is checked when it is first needed, so that a catalogue loads quickly."""
        if (forms := self._checked.get(key)) is None:
            english, forms = self._entries.get(key, _ABSENT)
            if not checks.can_be_filled(forms, english):
                log.warning("%s.po has the wrong values for %r.", self._code, key[1])
                forms = ()
            self._checked[key] = forms
        return forms
