"""Reads Discord ids and amounts from a CSV file, as economy bots and spreadsheets write it."""

import codecs
import csv
import hashlib
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from bot.reading.amounts import read_whole_number
from bot.reading.vocabulary import folded
from rules.messages import Code, Joined, Listed, Number, msg, msg_n
from rules.refusal import Refusal

LARGEST_FILE = 2_000_000
MOST_WALLETS = 10_000
LARGEST_WALLET = 1_000_000_000
FAULTS_SHOWN = 8

_SEPARATORS = ",;\t|: "
_ROWS_SAMPLED = 200
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# A mention, an apostrophe or ="…" is how people keep an id from being rounded.
_ID = re.compile(r"""(?:<@!?|['`]|="?)?([1-9][0-9]{16,18})(?:[>'`"]|[.,]0+)?""")
_FLOAT = re.compile(r"[1-9](?:[.,][0-9]+)?[eE]\+?0?1[6-8]|[1-9][0-9., ']{17,}[0-9]")
_SPREADSHEET_DIGITS = 15
_DECIMALS = re.compile(r"(?:([.,])(?:[0-9]{1,2}|[0-9]{4,})|(?:^0|[0-9]{4})([.,])[0-9]{3})$")

_PEOPLE = {"user", "userid", "member", "memberid", "discord", "discordid", "player", "uid"}
_PLACES = {"guild", "guildid", "server", "serverid", "channel", "role"}
_TOTALS = {"total", "totals", "sum", "net", "networth", "worth"}
_AMOUNTS = _TOTALS | {
    *("amount", "balance", "balances", "bal", "tokens", "coins", "money", "credits", "points"),
    *("currency", "cash", "wallet", "bank", "saldo", "solde", "betrag", "montant", "cantidad"),
}
_NOT_AMOUNTS = {
    *("rank", "place", "position", "level", "xp", "exp", "name", "username", "id"),
    *("earned", "spent", "won", "lost", "messages", "games"),
}


@dataclass(frozen=True)
class Balances:
    amounts: Mapping[int, int]
    """By Discord id, in the order of the file."""
    doubtful: Mapping[int, int]
    """The row of each id that ends as a rounded one would. So do a few real ones."""

    @property
    def fingerprint(self) -> str:
        """The same for the same balances, however they were saved."""
        return hashlib.sha256(repr(sorted(self.amounts.items())).encode()).hexdigest()[:32]


class _Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class BadRows(Refusal):
    code = "import-bad-rows"

    def __init__(self, faults: Sequence[str]) -> None:
        heading = msg("Nothing was imported. Mend these rows, and send the file again.")
        shown = [heading, *faults[:FAULTS_SHOWN]]
        if (more := len(faults) - FAULTS_SHOWN) > 0:
            shown.append(msg_n("{count} more row is wrong.", "{count} more rows are wrong.", more))
        super().__init__(Joined("\n", shown))


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(
            msg("That file is over {most} MB. Split it up.", most=LARGEST_FILE // 10**6),
            code="import-too-large",
        )


def rounded(row: int, cell: object) -> str:
    return msg(
        "Row {row}: a spreadsheet has rounded the id {id}. Export it again, and keep that column "
        "as text.",
        row=row,
        id=_quoted(str(cell)),
    )


def read(data: bytes) -> Balances:
    """Every row, or a refusal that names those which are wrong."""
    check_size(len(data))
    header, rows = _table(_decoded(data))
    id_column = _id_column(header, rows)
    rows = [row for row in rows if not _is_remark(row, id_column)]
    columns = _amount_columns(header, rows, id_column)
    if len(rows) > MOST_WALLETS:
        raise Refusal(
            msg(
                "That file has {rows} rows, and the most is {most}. Split it up.",
                rows=Number(len(rows)),
                most=Number(MOST_WALLETS),
            ),
            code="import-too-many-rows",
        )
    point = _decimal_point([_figures(row.at(column)) for row in rows for column in columns])
    amounts, found_in, faults = dict[int, int](), dict[int, int](), []
    for row in rows:
        try:
            user = _user_id(row, id_column)
            _check_row(row, header, found_in.get(user))
            found_in[user] = row.number
            amounts[user] = _wallet(row, columns, point)
        except _BadRow as fault:
            faults.append(fault.args[0])
    if faults:
        raise BadRows(faults)
    with_a_point = {row.number for row in rows if re.search("[.,]", row.at(id_column))}
    return Balances(amounts, _doubtful(found_in, with_a_point))


class _BadRow(Exception):
    """Its argument is a message."""


def _decoded(data: bytes) -> str:
    """Only digits and a few headings matter, so any encoding that extends ASCII will do."""
    if data.startswith(_WORKBOOKS):
        raise Refusal(
            msg("That is a workbook or an archive. Save it as CSV, and send that."),
            code="import-not-csv",
        )
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and data.count(0) > len(data) // 4:
        encoding = "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.decode(encoding or "cp1252", errors="replace")
    return re.sub("[\0\x1a\ufeff\u200b\u200e\u200f]", "", text)


def _table(text: str) -> tuple[list[str], list[_Row]]:
    """The headings, if there are any, and the rows under them."""
    sample = "\n".join(text.lstrip().splitlines()[:_ROWS_SAMPLED])[: csv.field_size_limit()]
    separator = max(_SEPARATORS, key=lambda each: sum(map(_has_id, _rows(sample, each))))
    rows = _rows(text, separator)
    for row in rows:
        # A quote that is never closed hides the rows after it in one cell.
        if any(_ID.search(cell.partition("\n")[2]) for cell in row.cells):
            raise BadRows([_unclosed(row.number)])
    with_ids = [index for index, row in enumerate(rows) if _has_id(row)]
    if not with_ids:
        raise Refusal(
            msg(
                "No row of that file has a Discord id and an amount. A row should look like {row}.",
                row=Code("123456789012345678,500"),
            ),
            code="import-no-rows",
        )
    # A title can hold the server's id, so the headings may come after the first row that has one.
    above = rows[: with_ids[min(1, len(with_ids) - 1)]]
    headings = [index for index, row in enumerate(above) if _is_header(row, rows[with_ids[-1]])]
    named = [index for index in headings if any(_words(c) & _AMOUNTS for c in rows[index].cells)]
    if found := named or [index for index in headings if index < with_ids[0]]:
        return rows[found[-1]].cells, rows[found[-1] + 1 :]
    return [], rows


def _rows(text: str, separator: str) -> list[_Row]:
    """Those that are not empty, numbered as a spreadsheet would."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows, number = [], 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells := [unicodedata.normalize("NFKC", cell).strip() for cell in cells]):
                rows.append(_Row(number, cells))
    except csv.Error:
        raise BadRows([_unclosed(number + 1)]) from None
    return rows


def _unclosed(row: int) -> str:
    return msg("Row {row}: a quotation mark is never closed.", row=row)


def _is_id(cell: str) -> bool:
    return bool(_ID.fullmatch(cell) or _FLOAT.fullmatch(cell))


def _has_id(row: _Row) -> bool:
    return sum(map(bool, row.cells)) > 1 and any(map(_is_id, row.cells))


def _is_header(row: _Row, typical: _Row) -> bool:
    """It has words over the id, and no number anywhere."""
    over_ids = (row.at(column) for column, cell in enumerate(typical.cells) if _is_id(cell))
    is_wide = sum(map(bool, row.cells)) > 1
    return is_wide and all(over_ids) and not any(_is_id(c) or _is_number(c) for c in row.cells)


def _is_remark(row: _Row, id_column: int) -> bool:
    """A title, a comment, a total or the headings again. Any other row must be somebody's."""
    if any(map(_is_id, row.cells)) or re.match(r"\W*[0-9]{15}", row.at(id_column)):
        return False
    first = next(filter(None, row.cells))
    is_total = bool(words := _words(first)) and words <= _TOTALS | {"grand"}
    return is_total or first.split()[0] == "#" or not any(map(_is_number, row.cells))


def _words(heading: str) -> set[str]:
    return set(re.findall("[a-z]+", folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", heading))))


def _heading(header: Sequence[str], column: int) -> set[str]:
    return _words(header[column]) if column < len(header) else set()


def _id_column(header: Sequence[str], rows: Sequence[_Row]) -> int:
    ids: dict[int, list[str]] = {}
    for row in rows:
        for column, cell in enumerate(row.cells):
            if _is_id(cell):
                ids.setdefault(column, []).append(cell)
    most = max(map(len, ids.values()), default=0)
    full = [c for c in ids if 2 * len(ids[c]) > most and not _heading(header, c) & _PLACES]
    named = [c for c in full if _heading(header, c) & _PEOPLE]
    varied = [c for c in full if len(set(ids[c])) > 1]
    for candidates in (full, named, varied):
        if len(candidates) == 1:
            return candidates[0]
    raise Refusal(
        msg("It is not clear which column has the players' ids. Head it `user_id`."),
        code="import-which-ids",
    )


def _amount_columns(header: Sequence[str], rows: Sequence[_Row], id_column: int) -> list[int]:
    """One column, or those of cash and the bank, which are added up."""
    filled = {c for row in rows for c, cell in enumerate(row.cells) if cell and not _is_id(cell)}
    filled.discard(id_column)
    headings = {
        c: words for c in sorted(filled) if not (words := _heading(header, c)) & _NOT_AMOUNTS
    }
    named = [c for c, words in headings.items() if words & _AMOUNTS]
    totals = [c for c in named if headings[c] & _TOTALS]
    banks = [c for c in named if "bank" in headings[c]]
    plainest = [c for c in named if headings[c] == {"amount"}]
    if len(named) == 2 and len(banks) == 1 and not totals:
        return named
    numeric = named or [c for c in headings if any(_is_number(row.at(c)) for row in rows)]
    for candidates in (plainest, totals, numeric):
        if len(candidates) == 1:
            return candidates
    if not numeric:
        raise Refusal(
            msg("That file has no column of amounts. Head it `amount`."), code="import-no-amounts"
        )
    raise Refusal(
        msg(
            "The amounts could be in column {columns}. Add a row of headings, and head the right "
            "one `amount`.",
            columns=Listed((column + 1 for column in numeric[:FAULTS_SHOWN]), "or"),
        ),
        code="import-which-amounts",
    )


def _user_id(row: _Row, column: int) -> int:
    cell = row.at(column)
    if (found := _ID.fullmatch(cell)) and int(found[1]) < 2**63:
        return int(found[1])
    if not cell:
        raise _BadRow(msg("Row {row} has no id.", row=row.number))
    if _FLOAT.fullmatch(cell) and not cell.isdigit():
        raise _BadRow(rounded(row.number, cell))
    raise _BadRow(msg("Row {row}: {id} is not a Discord id.", row=row.number, id=_quoted(cell)))


def _check_row(row: _Row, header: Sequence[str], earlier: int | None) -> None:
    if earlier:
        raise _BadRow(
            msg("Row {row} has the same id as row {other}.", row=row.number, other=earlier)
        )
    last = max((column for column, heading in enumerate(header) if heading), default=None)
    # As when 1,500 is written without quotes between commas.
    if last is not None and any(cell.isdigit() for cell in row.cells[last + 1 :]):
        raise _BadRow(msg("Row {row} has more columns than the headings have.", row=row.number))


def _wallet(row: _Row, columns: Sequence[int], point: str | None) -> int:
    cells = [cell for column in columns if (cell := row.at(column))]
    if not cells:
        raise _BadRow(msg("Row {row} has no amount.", row=row.number))
    parts = [_whole_number(_figures(cell), point) for cell in cells]
    if None in parts or not 0 <= (amount := sum(filter(None, parts))) <= LARGEST_WALLET:
        raise _BadRow(
            msg(
                "Row {row}: {amount} is not a whole number from 0 to {most}.",
                row=row.number,
                amount=_quoted(" + ".join(cells)),
                most=Number(LARGEST_WALLET),
            )
        )
    return amount


def _figures(cell: str) -> str:
    """Without any currency sign or emoji, or the marks that make a cell text."""
    if cell.isdigit():
        return cell
    kept = (c for c in cell if unicodedata.category(c) not in ("Sc", "So", "Mn"))
    return "".join(kept).replace("\u2019", "'").replace("\u2212", "-").strip("'=\" ")


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+(]?[0-9][0-9.,_' ]*([eE]\+?[0-9]+|[kKmM)])?", _figures(cell)))


def _decimal_point(amounts: Sequence[str]) -> str | None:
    """What 1.000 means depends on how the file's other amounts are written."""
    points = {found[1] or found[2] for each in amounts if (found := _DECIMALS.search(each))}
    if not points and all(re.fullmatch(r"[0-9]{1,3}\.000", each) for each in amounts):
        raise Refusal(
            msg(
                "{amount} could mean {one} or {other}. Save the amounts as plain whole numbers.",
                amount=Code(amounts[0]),
                one=Code(amounts[0][:-4]),
                other=Code(amounts[0].replace(".", "")),
            ),
            code="import-ambiguous-amounts",
        )
    return points.pop() if len(points) == 1 else None


def _whole_number(figures: str, point: str | None) -> int | None:
    if re.fullmatch("[0-9]{1,18}", figures):
        return int(figures)
    if found := re.fullmatch(r"([0-9][.,]?[0-9]{0,15})[eE]\+?(0?[0-9])", figures):
        value = Decimal(found[1].replace(",", ".")).scaleb(int(found[2]))
        return int(value) if value == int(value) else None
    if point and (found := re.fullmatch(rf"(.*)\{point}([0-9]+)", figures)):
        if found[2].strip("0"):
            return None
        figures = found[1]
    try:
        return read_whole_number(figures)
    except Refusal:
        return None


def _doubtful(rows: Mapping[int, int], with_a_point: set[int]) -> dict[int, int]:
    """A spreadsheet keeps 15 digits of an id. A script that made a float of it keeps up to 17."""
    floats = {user for user in rows if user in (int(float(user)), Decimal(repr(float(user))))}
    return {
        user: row
        for user, row in rows.items()
        if not str(user)[_SPREADSHEET_DIGITS:].strip("0")
        or (user in floats and (row in with_a_point or len(floats) == len(rows)))
    }


def _quoted(cell: str) -> str:
    shown = "".join(c if c.isprintable() and c != "`" else " " for c in cell[:30])
    return Code(shown.strip() or "?")
