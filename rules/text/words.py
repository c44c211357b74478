"""Short ways to the phrases that refusals and messages share."""

from collections.abc import Iterable

from rules.text.messages import Code, Listed


def count(number: int, noun: str) -> str:
    """English only, for the terminal. Text for players uses `msg_n`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    return Listed(items, last)


def quoted(names: Iterable[object], last: str = "and") -> str:
    """Options and values, as they are typed."""
    return Listed(map(Code, names), last)
