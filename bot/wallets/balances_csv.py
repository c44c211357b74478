"""Discord ids and amounts in a file, as economy bots and spreadsheets write them."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from bot.reading.amounts import read_whole_number
from bot.wallets import sheets
from bot.wallets.sheets import ID, ROUNDED_ID, Row, is_id
from rules.refusal import Refusal
from rules.text.messages import Code, Joined, Number, msg, msg_n
from rules.text.typed import quoted

LARGEST_WALLET = 1_000_000_000
FAULTS_SHOWN = 8

_NUMBER = re.compile(r"[-+(]?[0-9][0-9.,_' ]*([eE]\+?[0-9]+|[a-zA-Z]*)")
_DECIMALS = re.compile(r"(?:([.,])(?:[0-9]{1,2}|[0-9]{4,})|(?:^0|[0-9]{4})([.,])[0-9]{3})$")
_SIGN = re.compile(r"^[^\0-\x7f‐-―]")  # such as a £ that is read in another Windows encoding
_SPREADSHEET_DIGITS = 15


@dataclass(frozen=True)
class Balances:
    amounts: Mapping[int, int]
    """By Discord id, in the order of the file."""
    doubtful: Mapping[int, int]
    """The row of each id that ends as a rounded one would. So do a few real ones."""

    @property
    def fingerprint(self) -> str:
        """The same for the same balances, however they were saved. A stored format."""
        return hashlib.sha256(repr(sorted(self.amounts.items())).encode()).hexdigest()[:32]


class Table(NamedTuple):
    header: Row
    rows: list[Row]
    ids: list[int]
    """The columns that could hold the players' ids."""
    amounts: list[int]


class BadRows(Refusal):
    code = "import-bad-rows"

    def __init__(self, faults: Sequence[str]) -> None:
        heading = msg("Nothing was imported. Mend these rows, and send the file again.")
        shown = [heading, *faults[:FAULTS_SHOWN]]
        if (more := len(faults) - FAULTS_SHOWN) > 0:
            shown.append(msg_n("{count} more row is wrong.", "{count} more rows are wrong.", more))
        super().__init__(Joined("\n", shown))


def survey(data: bytes) -> Table:
    """Columns are told by what they hold, and never by what they are called."""
    rows = list(sheets.read(data))
    full = [row for row in rows if any(map(is_id, row.cells)) and any(map(_is_amount, row.cells))]
    if not full:
        words = msg(
            "No row of that file has a Discord id and an amount. A row should look like {row}.",
            row=Code("123456789012345678,500"),
        )
        raise Refusal(words, code="import-no-rows")
    above = (row for row in rows if row.number < full[0].number and _could_head(row, full[0]))
    header = max(above, default=Row(-1, []))
    counts = Counter(place for row in full for place, cell in enumerate(row.cells) if is_id(cell))
    ids = sorted(place for place in counts if 2 * counts[place] > max(counts.values()))
    # One id all the way down, such as the server's, cannot be the players'.
    varied = [place for place in ids if len({row.at(place) for row in full}) > 1]
    places = range(len(header.cells) or max(len(row.cells) for row in full))
    amounts = [place for place in places if any(_is_amount(row.at(place)) for row in full)]
    return Table(header, [r for r in rows if r.number > header.number], varied or ids, amounts)


def _bad_id(row: int, cell: str) -> str:
    if not cell:
        return msg("Row {row} has no id.", row=row)
    if ROUNDED_ID.fullmatch(cell) and not cell.isdigit():
        return rounded(row, cell)
    return msg("Row {row}: {id} is not a Discord id.", row=row, id=quoted(cell))


def read(table: Table, ids: int, columns: Sequence[int], most: int = LARGEST_WALLET) -> Balances:
    """Each row's `columns` added up, or a refusal that names the rows which are wrong."""
    # Each is read once: a file that has a million cells has room for few different ones.
    cells = dict.fromkeys(row.at(place) for row in table.rows for place in columns)
    point = _decimal_point([_figures(cell) for cell in cells])
    values = {cell: _whole_number(cell, point) for cell in cells}
    amounts = {row.number: _sum(row, columns, values) for row in table.rows}
    total = sum(amounts[row.number] or 0 for row in table.rows if is_id(row.at(ids)))
    found, faults = dict[int, Row](), list[str]()
    for row in table.rows:
        number, amount, user = row.number, amounts[row.number], _user(row.at(ids))
        has_amount = any(_is_amount(row.at(place)) for place in columns)
        if not _has_id(row, ids) and (not has_amount or amount == total):
            continue  # a title, the headings again or the total
        if user is None:
            faults.append(_bad_id(number, row.at(ids)))
        elif (first := found.setdefault(user, row).number) != number:
            faults.append(msg("Row {row} has the same id as row {other}.", row=number, other=first))
        elif (width := len(table.header.cells)) and any(map(str.isdigit, row.cells[width:])):
            # As when 1,500 is written without quotes between commas.
            faults.append(msg("Row {row} has more columns than the headings have.", row=number))
        elif amount is None or not 0 <= amount <= most:
            faults.append(_bad_amount(row, columns, most))
    sheets.check_limits(rows=len(found))
    if faults:
        raise BadRows(faults)
    balances = {user: amounts[row.number] or 0 for user, row in found.items()}
    return Balances(balances, _doubtful(found, ids))


def _bad_amount(row: Row, columns: Sequence[int], most: int) -> str:
    if not (written := " + ".join(filter(None, map(row.at, columns)))):
        return msg("Row {row} has no amount.", row=row.number)
    values = {"row": row.number, "amount": quoted(written), "most": Number(most)}
    return msg("Row {row}: {amount} is not a whole number from 0 to {most}.", **values)


def rounded(row: int, cell: object) -> str:
    return msg(
        "Row {row}: a spreadsheet has rounded the id {id}. Export it again, and keep that column "
        "as text.",
        row=row,
        id=quoted(str(cell)),
    )


def _could_head(row: Row, first: Row) -> bool:
    """It has no number, and has words over an id and over an amount."""
    under = [cell for place, cell in enumerate(first.cells) if row.at(place)]
    has_numbers = any(is_id(cell) or _is_amount(cell) for cell in row.cells)
    return not has_numbers and any(map(is_id, under)) and any(map(_is_amount, under))


def _has_id(row: Row, ids: int) -> bool:
    """Even a damaged one, or one in another column, shows that the row is somebody's."""
    return any(map(is_id, row.cells)) or bool(re.match(r"\W*[0-9]{15}", row.at(ids)))


def _user(cell: str) -> int | None:
    found = ID.fullmatch(cell)
    return int(found[1]) if found and int(found[1]) < 2**63 else None


def _sum(row: Row, columns: Sequence[int], values: Mapping[str, int | None]) -> int | None:
    """None if the columns are all empty, or one holds anything but a whole number."""
    parts = [values[cell] for cell in map(row.at, columns) if cell]
    return sum(filter(None, parts)) if parts and None not in parts else None


def _figures(cell: str) -> str:
    """Without any currency sign or emoji, or the marks that make a cell text."""
    kept = (c for c in cell[:60] if unicodedata.category(c) not in ("Sc", "So", "Mn"))
    return cell if cell.isdigit() else _SIGN.sub("", "".join(kept)).strip("'=\" ")


def _is_amount(cell: str) -> bool:
    return bool(cell and _NUMBER.fullmatch(_figures(cell))) and not is_id(cell)


def _decimal_point(amounts: Sequence[str]) -> str | None:
    """What 1.000 means depends on how the file's other amounts are written."""
    amounts = list(filter(_NUMBER.fullmatch, amounts))
    points = {found[1] or found[2] for each in amounts if (found := _DECIMALS.search(each))}
    if amounts and not points and all(re.fullmatch(r"[0-9]{1,3}\.000", each) for each in amounts):
        words = msg(
            "{amount} could mean {one} or {other}. Save the amounts as plain whole numbers.",
            amount=Code(amounts[0]),
            one=Code(amounts[0][:-4]),
            other=Code(amounts[0].replace(".", "")),
        )
        raise Refusal(words, code="import-ambiguous-amounts")
    return points.pop() if len(points) == 1 else None


def _whole_number(cell: str, point: str | None) -> int | None:
    figures = _figures(cell)
    if point and (found := re.fullmatch(rf"(.*)\{point}([0-9]+)", figures)):
        if found[2].strip("0"):
            return None
        figures = found[1]
    if re.fullmatch("-?[0-9]{1,18}", figures):
        return int(figures)
    try:
        return read_whole_number(figures)
    except Refusal:
        return None


def _doubtful(rows: Mapping[int, Row], ids: int) -> dict[int, int]:
    """A spreadsheet keeps 15 digits of an id. A script that made a float of it keeps up to 17."""
    floats = {user for user in rows if user in (int(float(user)), Decimal(repr(float(user))))}
    return {
        user: row.number
        for user, row in rows.items()
        if not str(user)[_SPREADSHEET_DIGITS:].strip("0")
        or (user in floats and (re.search("[.,]", row.at(ids)) or len(floats) == len(rows)))
    }
