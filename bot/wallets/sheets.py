"""Turns a CSV or JSON file into rows of text. What the columns mean is not decided here."""

import csv
import io
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from rules.refusal import Refusal
from rules.text.messages import Number, msg
from rules.text.typed import plain

LARGEST_FILE = 2_000_000
MOST_ROWS = 10_000
MOST_COLUMNS = 100

# A mention, an apostrophe or ="…" is how people keep an id from being rounded.
ID = re.compile(r"""(?:<@!?|['`]|="?)?([1-9][0-9]{16,18})(?:[>'`"]|[.,]0+)?""")
ROUNDED_ID = re.compile(r"[1-9](?:[.,][0-9]+)?[eE]\+?0?1[6-8]|[1-9][0-9., ']{17,}[0-9]")

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_ENCODINGS += [f"cp{page}" for page in (874, 932, 936, 949, 950, *range(1250, 1259))]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'[\s\[]*\{\s*["}]|\s*\[\s*\[')
_DEEPEST, _LONGEST_HEADING = 8, 200
_LONGEST_KEY = 200
"""A key is copied into every row under it."""


class _Step(NamedTuple):
    """Into one item of a JSON list, or one entry under an id or a number."""

    key: str
    position: int
    is_id: bool = False


_Place = tuple[_Step, ...]
_Record = dict[str, str]


class Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def is_id(cell: str) -> bool:
    return bool(cell and (ID.fullmatch(cell) or ROUNDED_ID.fullmatch(cell)))


def check_limits(*, size: int = 0, rows: int = 0, columns: int = 0) -> None:
    if size > LARGEST_FILE or rows > MOST_ROWS or columns > MOST_COLUMNS:
        most = {"size": LARGEST_FILE // 10**6, "rows": Number(MOST_ROWS), "columns": MOST_COLUMNS}
        words = msg("A file can have at most {size} MB, {rows} rows and {columns} columns.", **most)
        raise Refusal(words, code="import-too-large")


def read(data: bytes) -> Iterator[Row]:
    """The rows that are not empty, numbered as a spreadsheet would."""
    # Players' names can look like noise, which must neither rule an encoding out nor beat UTF-8.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf"))
    decoded = max(readings, key=lambda reading: reading.encoding == "utf_8", default=None)
    if decoded is None or data.startswith(_WORKBOOKS):
        words = msg("That is a workbook or an archive. Save it as CSV, and send that.")
        raise Refusal(words, code="import-not-csv")
    text = re.sub("[\0\x1a\ufeff]", "", str(decoded))
    bare = re.sub(r"(?m)^(```|//|#).*", "", text)  # JSON may be pasted with a fence or comments
    rows = _from_json(bare) if _JSON.match(bare) else _split(text)
    for count, (number, raw) in enumerate(rows):
        cells = [(cell if cell.isascii() else plain(cell)).strip() for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        check_limits(rows=count // 2, columns=len(cells))  # the other half is for titles and such
        yield Row(number, cells)


def _split(text: str) -> Iterator[Row]:
    sample = text.lstrip()[:50_000].replace('"', "").splitlines()

    def ids_set_apart(by: str) -> int:
        return sum(any(is_id(c.strip()) for c in line.split(by)) for line in sample if by in line)

    separator, number = max(",;\t|: ", key=ids_set_apart), 0
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if any("\n" in cell and ID.search(cell, cell.index("\n")) for cell in cells):
                raise csv.Error  # The rows after the quote have gone into one cell.
            number += 1
            if any(cells):
                yield Row(number, cells)
    except csv.Error:
        words = msg("Row {row}: a quotation mark is never closed.", row=number + 1)
        raise Refusal(words, code="import-unclosed-quote") from None


def _from_json(text: str) -> Iterator[Row]:
    """The players are at the depth with most ids. Above them are settings, and below belongings."""
    depths = defaultdict[int, dict[_Place, _Record]](dict)
    for place, heading, cell in _cells(_parsed(text), (), ""):
        records = depths[len(place)]
        if place not in records:
            ids = (step.key[:_LONGEST_KEY] for step in place if step.is_id)
            records[place] = {f"key {n}": key for n, key in enumerate(ids, 1)}
        records[place][heading[1:] or "value"] = cell
        # A player may have a few belongings.
        check_limits(rows=len(records) // 5, columns=len(records[place]))
    players = max((depths[n] for n in sorted(depths)), key=_count_ids, default={}).values()
    headings = list({heading: None for record in players for heading in record})
    yield Row(0, headings)
    for number, record in enumerate(players, 1):
        yield Row(number, [record.get(heading, "") for heading in headings])


def _parsed(text: str) -> list[Any]:
    """Numbers stay text, and an object is a tuple of pairs, so that a repeated id is noticed."""
    listed = "[" + re.sub(r"\}(?=[ \r]*\n\s*\{)", "},", text) + "]"  # there may be one to a line
    try:
        return list(json.loads(listed, object_pairs_hook=tuple, parse_int=str, parse_float=_float))
    except (json.JSONDecodeError, RecursionError) as fault:
        words = msg("That file's JSON is broken, at line {line}.", line=getattr(fault, "lineno", 1))
        raise Refusal(words, code="import-bad-json") from None


def _float(number: str) -> str:
    """With four decimals, its point cannot be taken for one between thousands."""
    return f"{float(number):.4f}"


def _cells(node: object, place: _Place, heading: str) -> Iterator[tuple[_Place, str, str]]:
    """Lists and ids lead to a value's row. Every other key is part of its column's heading."""
    if len(place) > _DEEPEST or len(heading) > _LONGEST_HEADING:
        return
    if isinstance(node, list):
        for position, item in enumerate(node):
            yield from _cells(item, (*place, _Step("", position)), heading)
    elif not isinstance(node, tuple):
        yield place, heading, node if isinstance(node, str) else ""
    else:
        by_id, seen = any(is_id(key) for key, _ in node), Counter[str]()
        for key, item in node:
            seen[key] += 1
            if by_id or key.isdigit():
                yield from _cells(item, (*place, _Step(key, seen[key], by_id)), heading)
            else:
                yield from _cells(item, place, f"{heading}.{key}")


def _count_ids(records: dict[_Place, _Record]) -> int:
    """A record of nothing but ids, such as one of a player's roles, holds no balance."""
    rows = (each.values() for each in records.values() if not all(map(is_id, each.values())))
    return len({cell for cells in rows for cell in cells if is_id(cell)})
