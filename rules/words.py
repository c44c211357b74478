"""Small pieces of English that refusals and messages share."""

from collections.abc import Iterable

_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: int) -> str:
    """In the largest unit that divides it: 120 is "2 minutes", and 90 is "90 seconds"."""
    unit, size = next((unit, size) for unit, size in _UNITS if seconds % size == 0)
    return count(seconds // size, unit)


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final


def quoted(names: Iterable[object], last: str = "and") -> str:
    """Options and values, as they are typed."""
    return listed((f"`{name}`" for name in names), last)
