"""A card's fixtures, as people paste them, and its picks and results, as they type them."""

import re
from itertools import pairwise
from typing import NamedTuple

from bot.reading.outcomes import read_outcomes
from bot.reading.time_words import calendar_words
from bot.reading.vocabulary import Translate, folded, meanings
from rules.refusal import Refusal
from rules.text.messages import Code, msg, msg_in, msg_n
from rules.text.typed import plain, quoted

_VERSUS = msg_in("typed: between two teams", "v, vs, versus")
_ROUNDS = msg_in("typed: as in 'week 12'", "week, gameweek, matchweek, matchday, round")
_COLUMNS = msg_in("typed: above a column of teams", "home, away, home team, away team")

_LONGEST = 250
"""No pattern is tried on a longer line."""
_MOST_MARKS = 6
"""In one kick-off, such as `(Sat, 16/01, 15:00)`."""
_DASH = "[-‐‑‒–—―−－]"
_WORD, _TAB, _SPACED_DASH, _LONG_DASH, _HYPHEN = range(5)
"""What can stand between two teams. The first of these that a line has is what separates."""
_MARKS = {
    _TAB: rf"\t(?:{_DASH}\t)?",
    _SPACED_DASH: rf" {_DASH}+ ",
    _LONG_DASH: "(?<!\\d)[–—]|[–—](?!\\d)",
    _HYPHEN: rf"(?<!\d){_DASH}|{_DASH}(?!\d)",
}
_BULLET = re.compile(rf"^(?:(?:{_DASH}|\*)\s|[•◦▪●·‣⚽]\ufe0f?\s?|\(?\d\d?\)\s?)")
_NUMBER = re.compile(rf"^#?(\d\d?)(?:\s?{_DASH}\s|[.:](?!\d)\s?|\s)")
_CLOCK = r"\d\d?(?:[:.h]\d\d(?::\d\d)?(?: ?[ap]m|h)?| ?[ap]m|h)(?: (?:gmt|bst|utc|ces?t|uhr))?"
_STAMP = re.compile(rf"(?<![^\s(\[])(?:{_CLOCK}|\d+([./-])\d+\1\d+|\d\d?/\d\d?)(?![\w/-])", re.I)
"""A time or a date in figures, which is no part of any team's name."""
_BREAK = re.compile(rf"\t|[,،:](?= )|[|@()\[\]]| {_DASH}(?= )")
_SPARE = " \t,،;:|@-–—"

_SPELLINGS = {"X": "0N×✕✖✗✘❌ХΧ", "-": "‐‑‒–—―➖", "?": "؟", " ": ",;؛、/|"}
_SIGNS = str.maketrans(
    {each: sign for sign, spellings in _SPELLINGS.items() for each in spellings}
    | dict.fromkeys("\ufe0f\u20e3", "")  # these make an emoji of a sign
)
_JOINING_DASH = re.compile("(?<=[1X2?])-(?=[1X2?])")


class Fixtures(NamedTuple):
    heading: str
    fixtures: list[str]


class _Line(NamedTuple):
    number: int
    text: str

    def unreadable(self) -> Refusal:
        return Refusal(
            msg(
                "Line {number}, {line}, cannot be read as one fixture. Write it like {example}, "
                "or end it with a colon if it is a heading.",
                number=self.number,
                line=quoted(self.text),
                example=Code("Rovers v United"),
            ),
            code="not-a-fixture",
        )


def read_fixtures(typed: str, translate: Translate = str) -> Fixtures:
    """Each is written `Rovers v United`. The rules check how many there are, and how long."""
    if not (lines := _lines(typed)):
        return Fixtures("", [])
    reader = _Reader(translate)
    first, *rest = lines
    rest = [line for line in rest if not reader.is_subheading(line.text)]
    if reader.is_subheading(first.text) or reader.is_heading(first, rest):
        heading = "" if reader.names_columns(first.text) else first.text
        return Fixtures(" ".join(heading.rstrip(":").split()), reader.fixtures(rest))
    return Fixtures("", reader.fixtures([first, *rest]))


def read_signs(typed: str, fixtures: int) -> str:
    """One of `1X2-.` for each fixture. A `.` leaves it as it is, and pads a short list."""
    words = plain(typed).upper().translate(_SIGNS).split()
    text = " ".join(word if word.strip(".") else "?" * len(word) for word in words)
    if not re.fullmatch("[-1X2? ]+", text):
        raise Refusal(
            msg(
                "Type `1` for a home win, `X` for a draw or `2` for an away win, as in `1 X 2`. "
                "A `?` skips a fixture."
            ),
            code="not-signs",
        )
    signs, without_dashes = (each.replace(" ", "") for each in (text, _JOINING_DASH.sub("", text)))
    if len(without_dashes) > fixtures:
        raise Refusal(
            msg_n(
                "That is too many, because this card has {count} fixture.",
                "That is too many, because this card has {count} fixtures.",
                fixtures,
            ),
            code="too-many-signs",
        )
    if len(without_dashes) == fixtures:
        signs = without_dashes
    elif signs != without_dashes and len(signs) != fixtures:
        raise Refusal(
            msg(
                "A `-` can stand for a fixture, so put spaces between them, "
                "as in `1 X 2` or `1 - 2`."
            ),
            code="ambiguous-signs",
        )
    return signs.replace("?", ".").ljust(fixtures, ".")


def _lines(typed: str) -> list[_Line]:
    texts = typed.splitlines()
    if len(typed.strip().splitlines()) == 1:
        texts = read_outcomes(typed)
        texts[:1] = re.split(r"(?<=:) ", texts[0], maxsplit=1) if texts else []
    lines = [_Line(number, _tidy(text)) for number, text in enumerate(texts, 1)]
    for line in lines:
        if len(line.text) > _LONGEST:
            raise line.unreadable()
    return [line for line in lines if any(map(str.isalnum, line.text))]


def _tidy(text: str) -> str:
    """Without Markdown, and with one space between words and one tab between cells."""
    text = re.sub(r"^```\w*$|\*\*|__|`|^(?:#{1,3}|>) |[\ufeff\u200b\u200e\u200f]", "", text)
    cells = (" ".join(cell.strip('"').split()) for cell in text.split("\t"))
    return "\t".join(filter(None, cells)) if "\t" in text else " ".join(text.split())


def _numbers(lines: list[_Line]) -> list[int]:
    """There are none unless every line has one and they rise, for `1. FC Köln` is a name."""
    numbers = [int(found[1]) for line in lines if (found := _NUMBER.match(line.text))]
    steps = [*pairwise(numbers)]
    in_order = all(before < after or after == 1 for before, after in steps)
    rise = any(before < after for before, after in steps)
    return numbers if len(numbers) == len(lines) and in_order and rise else []


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", folded(text))


class _Reader:
    def __init__(self, translate: Translate) -> None:
        self._versus = [each.split() for each in meanings({"": _VERSUS}, translate)]
        self._rounds = meanings({"": _ROUNDS}, translate)
        self._columns = meanings({"": _COLUMNS}, translate)
        names, small_words = calendar_words(translate)
        self._days = set(_words(" ".join(names)))
        self._date_words = self._days.union(_words(" ".join(small_words)), ["ko"])

    def fixtures(self, lines: list[_Line]) -> list[str]:
        mark = _NUMBER if _numbers(lines) else _BULLET
        found = []
        for line in lines:
            between, teams = self._split(mark.sub("", line.text))
            if line.text.endswith(":") or not self._are_two_teams(between, teams):
                raise line.unreadable()
            found.append(" v ".join(teams))
        return found

    def is_subheading(self, text: str) -> bool:
        if self.names_columns(text):
            return True
        between, _ = self._split(text)
        if between == _WORD:
            return False
        # Two dates may be the clubs `12 de Octubre - 3 de Febrero`, and so are never skipped.
        sides = re.split(rf"\t| {_DASH} ", text)
        dates = [side for side in sides if self._is_when(side) and not _STAMP.search(side)]
        return text.endswith(":") or (self._is_when(text) and len(dates) < 2)

    def names_columns(self, text: str) -> bool:
        return sum(folded(cell) in self._columns for cell in text.split("\t")) > 1

    def is_heading(self, first: _Line, rest: list[_Line]) -> bool:
        if first.text.endswith(":"):
            return True
        if _BULLET.match(first.text) or _numbers([first, *rest[:1]]) or not rest:
            return False
        between, teams = self._split(first.text)
        if between == _WORD:
            return False
        is_list = _numbers(rest) or all(_BULLET.match(line.text) for line in rest)
        if between is None or is_list or any(map(self._is_round, teams)):
            return True
        below = {self._split(line.text)[0] for line in rest}
        if between == _SPACED_DASH and below == {_WORD}:
            raise first.unreadable()  # it is as likely to be a fixture as a heading
        return between > _SPACED_DASH and below <= {_WORD, _TAB, _SPACED_DASH}

    def _split(self, text: str) -> tuple[int | None, list[str]]:
        """What separates the teams, if anything does, and the parts that it makes."""
        text = self._without_when(text)
        if parts := self._split_at_words(text):
            return _WORD, [part.strip(_SPARE) for part in parts]
        for between, mark in _MARKS.items():
            if (parts := re.split(mark, text))[1:]:
                return between, [part.strip(_SPARE) for part in parts]
        return None, []

    def _split_at_words(self, text: str) -> list[str]:
        found = [*re.finditer(r"\S+", text)]
        words = [folded(word[0]).strip(".-") for word in found]
        marks = [
            (found[at].start(), found[at + len(versus) - 1].end())
            for at in range(len(words))
            for versus in self._versus
            if words[at : at + len(versus)] == [word.strip(".") for word in versus]
        ]
        # At either end, as in `V Varen v Kobe`, it is part of a name.
        inner = {mark for mark in marks if mark[0] > 0 and mark[1] < len(text)}
        cuts = [0, *(cut for mark in sorted(inner or marks) for cut in mark), len(text)]
        return [text[a:b] for a, b in zip(cuts[::2], cuts[1::2], strict=True)] if marks else []

    def _without_when(self, text: str) -> str:
        """A day's name goes only if it is set apart, because of Sheffield Wednesday."""
        marks = sorted([*_BREAK.finditer(text), *_STAMP.finditer(text)], key=re.Match.start)
        first, last = marks[:_MOST_MARKS], marks[-_MOST_MARKS:]
        ends = [at.end() for at in first if self._is_kick_off(text[: at.end()], at[0])]
        starts = [at.start() for at in last if self._is_kick_off(text[at.start() :], at[0])]
        return text[max(ends, default=0) : min(starts, default=None)].strip(_SPARE)

    def _is_kick_off(self, text: str, mark: str) -> bool:
        """After a dash or a tab, `Wednesday` alone is a team."""
        could_separate = re.search(rf"\t|{_DASH}", mark)
        return self._is_when(text) and not (could_separate and not re.search(r"\d", text))

    def _is_when(self, text: str) -> bool:
        text, stamps = _STAMP.subn("", text)
        words = {word for word in _words(text) if not re.fullmatch(r"\d+(st|nd|rd|th|er)?", word)}
        return words <= self._date_words and bool(stamps or words & self._days)

    def _is_round(self, text: str) -> bool:
        name, numbers = re.subn(r"\d+\.?", "", folded(text))
        return bool(numbers) and name.strip() in self._rounds

    def _are_two_teams(self, between: int | None, parts: list[str]) -> bool:
        if len(parts) != 2 or any("\t" in part or not _words(part) for part in parts):
            return False
        # Such as `Semi-finals`.
        is_one_word = between == _HYPHEN and parts[0][0].isupper() and parts[1].islower()
        return between == _WORD or not (is_one_word or any(map(self._is_round, parts)))
