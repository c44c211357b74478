"""The boards' periods and figures, and rows that fit a phone."""

import unicodedata

from cogs.kit import text
from cogs.kit.escaping import clip
from cogs.kit.voice import tr_n, translate
from rules.text.messages import Number, Ordinal, msg
from storage.leaderboards import Measure, Span
from storage.leaderboards.ranking import RankedPlayer
from storage.players import Person

SPANS = {
    Span.DAY: msg("Today"),
    Span.WEEK: msg("This week"),
    Span.MONTH: msg("This month"),
    Span.SEASON: msg("This season"),
    Span.EVER: msg("All time"),
}
PROVISIONAL = "?"
UP, DOWN, NEWCOMER = "▲", "▼", "🆕"
ROW_WIDTH = 28
"""What a container holds at 390 px, where a digit is 1 wide."""
BOLD = 1.08
"""How much wider bold letters are."""

_WIDTHS = {
    **dict.fromkeys(" ,.·'!:;ijl", 0.5),
    **dict.fromkeys("Ifrt?", 0.8),
    **dict.fromkeys("MWmw@%&…▲▼", 1.7),
    "\u2e3b": 6.0,
    "\u2e3a": 4.0,
    "\ufdfd": 14.0,
    "\ua9c4": 4.0,
    "\ua9c5": 4.0,
}
_HEBREW_AND_ARABIC = range(0x0590, 0x0700)
_CUNEIFORM = range(0x12000, 0x12550)


def figure(measure: Measure, value: int) -> str:
    return translate(measure.kind.figure(value))


def others(how_many: int) -> str:
    """The end of a list of names."""
    return tr_n("{count} other", "{count} others", how_many)


def row(
    measure: Measure, line: RankedPlayer, *, own: bool = False, medal: bool = True, moved: str = ""
) -> str:
    rank = text.place(line.rank) if medal else translate(Ordinal(line.rank))
    shown = figure(measure, line.figure) + PROVISIONAL * line.provisional
    after = f" {moved}" if moved else ""
    room = ROW_WIDTH - width(shown) * BOLD - width(after)
    name = _short_name(line.person, room / (BOLD if own else 1) - width(f"{rank}  · "))
    return (f"**{rank} {name} · {shown}**" if own else f"{rank} {name} · **{shown}**") + after


def movement(rank: int, last_week: int | None) -> str:
    if last_week is None:
        return NEWCOMER
    arrow = UP if rank < last_week else DOWN
    return "" if rank == last_week else arrow + translate(Number(abs(rank - last_week)))


def _short_name(person: Person, room: float) -> str:
    name = text.bare_name(person)
    cuts = (letters for letters in range(len(name), 1, -1) if width(clip(name, letters)) <= room)
    return text.name_as_markup(name, next(cuts, 1))


def width(words: str) -> float:
    """A guess that errs on the wide side, as Discord's letters differ in width."""
    return sum(map(_width_of, words))


def _width_of(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if letter.isascii() or letter == "·":
        usual = 1.37 if letter.isupper() else 1 if letter.isdigit() else 1.09
        return _WIDTHS.get(letter, usual)
    if ord(letter) in _CUNEIFORM:
        return 9
    if ord(letter) in _HEBREW_AND_ARABIC:
        return 1.3
    if unicodedata.category(letter) == "So":
        return _WIDTHS.get(letter, 2.6)
    base = unicodedata.normalize("NFD", letter)[0]
    return (
        _width_of(base) if base.isascii() else _WIDTHS.get(letter, 1.4 if letter.islower() else 1.9)
    )
