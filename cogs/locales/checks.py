"""What can be wrong with a translation, short of its meaning."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from babel.messages.pofile import PoFileError, read_po

from cogs.locales.catalogue import Catalogue, can_be_filled, values_in

_CODE = re.compile("`[^`]*`")
_COMMAND = re.compile(r"(?<![\w`/}])/[a-z]+")
_MARKUP = re.compile(r"\*\*|__|~~|\|\||[*`\n]|\]\([^)]*\)|^(?:#{1,3}|-#|-|>) ", re.MULTILINE)
_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_SHORT = re.compile(r"at most (\d+) letters")


class Report(NamedTuple):
    messages: int
    missing: int
    unused: int
    """Translations of English that has since changed or gone."""
    faults: list[str]


def report(catalogue: Path, template: Path) -> Report:
    language = Catalogue(catalogue)
    wanted, entries = Catalogue(template).entries, language.entries
    found = []
    try:
        read_po(catalogue.read_text("utf-8-sig").split("\n"), abort_invalid=True)
    except PoFileError as error:
        found.append(f"Near line {error.lineno + 1}: {error}")
    if language.name == catalogue.stem:
        found.append("The header's Language-Team does not name the language.")
    done = {key: entries[key].forms for key in wanted if key in entries and entries[key].forms}
    for key, forms in done.items():
        each = faults(key[0], wanted[key].english, forms, language.plurals)
        found += [f"{key[1]!r} {fault}" for fault in each]
    return Report(len(wanted), len(wanted) - len(done), len(entries.keys() - wanted.keys()), found)


def faults(
    context: str | None, english: Sequence[str], forms: Sequence[str], plurals: int
) -> Iterator[str]:
    """`english` and `forms` have one text, or one for each plural form."""
    if len(forms) != (needed := plurals if english[1:] else 1):
        yield f"has {len(forms)} forms, and needs {needed}"
    elif not can_be_filled(forms, english):
        yield f"may have only these values: {_names(values_in(english))}"
    else:
        for index, form in enumerate(forms):
            is_singular = index == 0 and len(forms) > 1
            yield from _differences(english[0 if is_singular else -1], form, is_singular)
            yield from _against_context(context or "", form)


def _differences(english: str, form: str, is_singular: bool) -> Iterator[str]:
    lacking = values_in([english]) - values_in([form])
    if lacking := lacking - {("count", "", None)} if is_singular else lacking:
        yield f"lacks {_names(lacking)}"
    for what, pattern in ("code", _CODE), ("commands", _COMMAND), ("markup", _MARKUP):
        theirs, ours = Counter(pattern.findall(english)), Counter(pattern.findall(form))
        if theirs != ours:
            yield f"differs in its {what}: lacks {[*theirs - ours]}, adds {[*ours - theirs]}"
    if _MARKS.search(form):
        yield "has a mark of direction, which the bot adds by itself"


def _against_context(context: str, form: str) -> Iterator[str]:
    if (short := _SHORT.search(context)) and len(form) > int(short[1]):
        yield f"must have {short[0]}"
    if context.startswith("typed:") and not all(map(str.strip, re.split("[,،]", form))):
        yield "has an empty word in its list"


def _names(values: set[tuple[str, str | None, str | None]]) -> str:
    return " ".join(sorted(f"{{{name}}}" for name, _, _ in values)) or "none"
