"""Time zones as people name them: by a city, an abbreviation or an offset."""

import re
from collections import defaultdict
from datetime import datetime
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from bot.reading.places import ABBREVIATIONS, CITIES, ODD_OFFSETS
from bot.reading.vocabulary import folded
from rules.refusal import Refusal
from rules.text.messages import Code, Listed, msg

_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+]) ?([0-9]{1,2})(?:[:.]?([0-9]{2}))?")
_WHOLE_HOURS = re.compile(r"Etc/GMT([-+])([0-9]+)")


class Suggestion(NamedTuple):
    name: str
    zone: str


@cache
def time_zones() -> dict[str, str]:
    """Every name, by its lower case. The first call reads hundreds of files."""
    names = sorted(available_timezones() - {"Factory", "localtime"})
    return {name.lower(): name for name in names}


def read_zone(typed: str, now: float) -> str:
    """The zone's own name."""
    text = _key(typed)
    zones = [found.zone for found in _by_offset(text) or _known().get(text, [])]
    if not zones:
        raise Refusal(
            msg("`time-zone` must be one from the list, such as `Europe/London`. Type a city."),
            code="no-such-time-zone",
        )
    if len({_offsets(zone, now) for zone in zones}) > 1:
        raise Refusal(
            msg(
                "That could mean {zones}. Type the one that you mean.",
                zones=Listed(map(Code, zones), "or"),
            ),
            code="ambiguous-time-zone",
        )
    return zones[0]


def suggest_zones(typed: str) -> list[Suggestion]:
    """The best matches first."""
    text = _key(typed)
    if found := _by_offset(text):
        return found
    # The names under Etc have their signs the wrong way round.
    keys = [key for key in _known() if text in key and not key.startswith(("etc/", "gmt+", "gmt-"))]
    keys.sort(key=lambda key: (key != text, not key.startswith(text), key))
    best: dict[str, Suggestion] = {}
    for key in keys:
        for suggestion in _known()[key]:
            best.setdefault(suggestion.zone, suggestion)
    return list(best.values())


def zone_name(zone: str) -> str:
    """As people would write it. `Etc/GMT-2` is two hours ahead, so it is `UTC+2`."""
    found = _WHOLE_HOURS.fullmatch(zone)
    return f"UTC{'+' if found[1] == '-' else '-'}{found[2]}" if found else zone


def _key(typed: str) -> str:
    return folded(typed.replace("_", " "))


def _by_offset(text: str) -> list[Suggestion]:
    if (found := _OFFSET.fullmatch(text)) is None:
        return []
    sign, hours, minutes = found[1], int(found[2]), found[3] or "00"
    if minutes != "00":
        zone = ODD_OFFSETS.get(f"{sign}{hours}:{minutes}")
        return [Suggestion(f"UTC{sign}{hours}:{minutes}", zone)] if zone else []
    zone = time_zones().get(f"etc/gmt{'-' if sign == '+' else '+'}{hours}" if hours else "utc")
    return [Suggestion(zone_name(zone), zone)] if zone else []


@cache
def _known() -> dict[str, list[Suggestion]]:
    known, nicknamed = (defaultdict[str, list[Suggestion]](list) for _ in range(2))
    # Of two names for one place, the one under a continent is the present one.
    for zone in sorted(time_zones().values(), key=lambda name: (-name.count("/"), name)):
        for key in dict.fromkeys((_key(zone), _key(zone.rpartition("/")[2]))):
            if "/" in key or not zone.startswith("Etc/"):
                known[key].append(Suggestion(zone, zone))
    for zone, names in (*CITIES.items(), *ABBREVIATIONS.items()):
        for name in names.split(", "):
            nicknamed[_key(name)].append(Suggestion(f"{name} · {zone}", zone))
    return dict(known | nicknamed)


def _offsets(zone: str, now: float) -> tuple[object, ...]:
    """Through the coming year."""
    moments = (now + month * 30 * 86_400 for month in range(12))
    return tuple(datetime.fromtimestamp(at, ZoneInfo(zone)).utcoffset() for at in moments)
