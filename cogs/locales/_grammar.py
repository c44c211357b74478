"""Numbers, lists and lengths of time by CLDR. Babel is slow, so its answers are kept."""

import re
from functools import cache, lru_cache

from babel import Locale, UnknownLocaleError, lists, numbers, units

_kept = lru_cache(maxsize=4096)


@cache
def _locale(code: str) -> Locale:
    try:
        return Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        return Locale("en")


def is_right_to_left(code: str) -> bool:
    return _locale(code).text_direction == "rtl"


@_kept
def plural_kind(code: str, count: int) -> str:
    return _locale(code).plural_form(count)


@_kept
def ordinal_kind(code: str, number: int) -> str:
    return _locale(code).ordinal_form(number)


@_kept
def number(code: str, value: float, places: int, grouped: bool) -> str:
    """In Western digits, as on the tiles and in what Discord lets people type."""
    pattern = f"#,##0.{'0' * places}" if places else "#,##0"
    return numbers.format_decimal(value, pattern, _locale(code), group_separator=grouped)


@_kept
def percent(code: str, share: float, places: int) -> str:
    pattern = _locale(code).percent_formats[None].pattern
    if places:
        pattern = re.sub("0(?![0#,])", f"0.{'0' * places}", pattern)
    return numbers.format_percent(share, pattern, _locale(code))


@_kept
def listed(code: str, items: tuple[str, ...], last: str) -> str:
    return lists.format_list(items, "or" if last == "or" else "standard", _locale(code))


@_kept
def span(code: str, size: int, unit: str) -> str:
    return units.format_unit(size, f"duration-{unit}", "long", locale=_locale(code))
