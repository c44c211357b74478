"""Short ways to the phrases that refusals and messages share."""

from collections.abc import Iterable

from rules.messages import Code, Duration, Listed


def count(number: int, noun: str) -> str:
    """English only, for the terminal. Text for players uses `msg_n`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: int) -> str:
    """In the largest unit that divides it: 120 is "2 minutes", and 90 is "90 seconds"."""
    return Duration(seconds)


def listed(items: Iterable[object], last: str = "and") -> str:
    return Listed(items, last)


def quoted(names: Iterable[object], last: str = "and") -> str:
    """Options and values, as they are typed."""
    return Listed(map(Code, names), last)
