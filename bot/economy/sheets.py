"""Turns a CSV or JSON file into rows of text. What the columns mean is not decided here."""

import csv
import io
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from rules.messages import Number, msg
from rules.refusal import Refusal
from rules.typed import plain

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


class Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def is_id(cell: str) -> bool:
    return bool(ID.fullmatch(cell) or ROUNDED_ID.fullmatch(cell))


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
    for count, (number, raw) in enumerate(_from_json(bare) if _JSON.match(bare) else _split(text)):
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
    """Ids that are keys, and places in a list, tell rows apart. Other keys name columns."""
    records = defaultdict[tuple[object, ...], dict[str, str]](dict)

    def walk(node: Any, row: tuple[object, ...], ids: dict[str, str], path: str) -> None:
        if not isinstance(node, list | tuple):
            records[row] |= {**ids, path[1:] or "value": node if isinstance(node, str) else ""}
            check_limits(rows=len(records) // 5, columns=len(records[row]))  # some are belongings
        elif isinstance(node, list) and len(row) < 8:
            is_row = not path and any(isinstance(item, str) for item in node)
            for n, item in enumerate(node, 1):
                walk(item, *((row, ids, f".value {n}") if is_row else ((*row, n), ids, path)))
        elif isinstance(node, tuple) and len(row) < 8:
            by_id, seen = any(is_id(key) for key, _ in node), Counter[str]()
            for key, item in node:
                seen[key] += 1  # so that a repeated id is noticed
                if by_id or key.isdigit():
                    more = {f"key {len(ids) + 1}": key} if by_id else {}
                    walk(item, (*row, (key, seen[key])), ids | more, path)
                else:
                    walk(item, row, ids, f"{path}.{key}"[-100:])

    listed = "[" + re.sub(r"\}(?=[ \r]*\n\s*\{)", "},", text) + "]"  # there may be one to a line
    try:
        as_text: dict[str, Any] = {"parse_int": str, "parse_float": lambda n: f"{float(n):.4f}"}
        walk(json.loads(listed, object_pairs_hook=tuple, **as_text), (), {}, "")
    except (json.JSONDecodeError, RecursionError) as fault:
        words = msg("That file's JSON is broken, at line {line}.", line=getattr(fault, "lineno", 1))
        raise Refusal(words, code="import-bad-json") from None
    # The players are at the depth that has the most ids. Above are settings, and below belongings.
    ids_at = defaultdict[int, set[str]](set)
    for row, record in records.items():
        if not all(map(is_id, record.values())):
            ids_at[len(row)].update(filter(is_id, record.values()))
    depth = max(sorted(ids_at), key=lambda each: len(ids_at[each]), default=0)
    table = [record for row, record in records.items() if len(row) == depth]
    yield Row(0, headings := list({heading: None for record in table for heading in record}))
    for number, record in enumerate(table, 1):
        yield Row(number, [record.get(heading, "") for heading in headings])
