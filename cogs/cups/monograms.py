"""The letters that stand for a player in a bracket, as they would on an avatar."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from storage.cups.rows import StoredCup

_CAN_BE_DRAWN = re.compile("[A-Za-z][A-Za-z0-9]*")
"""The pictures' font has only ASCII, and digits alone would pass for a seed."""


def tag(stored: StoredCup, player: int) -> str:
    """Their monogram, or else their seed."""
    seeds = stored.cup.seeds
    people = (stored.people[each] for each in seeds)
    found = monograms(tuple(person.name if person.user_id else "" for person in people))
    return found[seeds.index(player)] or str(seeds.index(player) + 1)


@lru_cache(maxsize=32)
def monograms(names: tuple[str, ...]) -> tuple[str | None, ...]:
    """For each name, the shortest that fits no other. Some names have none."""
    choices = [_choices(name) for name in names]
    fits = Counter(letters for each in choices for letters in set(each))
    return tuple(next((one for one in each if fits[one] == 1), None) for each in choices)


def _choices(name: str) -> list[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", bare)
    if not words:
        return []
    first, *rest = words
    found = [first[:2].capitalize(), first[:3].capitalize()]
    if rest:
        found.append((first[0] + rest[-1][: 2 if rest[-1].isdigit() else 1]).upper())
    return list(filter(_CAN_BE_DRAWN.fullmatch, found))
