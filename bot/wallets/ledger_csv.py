"""A server's ledger as CSV files that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime

from bot import action_log
from bot.context import Context
from bot.visitor import Visitor
from storage import servers
from storage.admin.actions import ActionKind
from storage.wallets import statement
from storage.wallets.statement import Party, StatementRow

LARGEST_FILE = 8_000_000
LINES_AT_ONCE = 100
"""Few enough that the event loop is soon free again."""
COLUMNS = (
    *("transfer", "time_utc", "amount", "reason", "note"),
    *("from", "from_name", "from_id", "to", "to_name", "to_id"),
)

# Where a spreadsheet splits on semicolons or tabs, what follows one begins a cell.
_HIDDEN_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=[\s"]*[=+\-@])')


async def note_export(context: Context, moderator: Visitor) -> action_log.Done:
    """Before any of it is sent, so that an export which breaks off is in the log too."""
    async with context.serving(moderator.server, acts=False) as tx:
        return await action_log.record(context, tx, moderator, ActionKind.EXPORT)


async def files(context: Context, server: int, largest: int) -> AsyncIterator[tuple[bytes, bool]]:
    """Each file of at most `largest` bytes, and whether it is the last. One is built at a time."""
    database, largest = context.database, min(largest, LARGEST_FILE)
    # The byte order mark makes Excel read UTF-8.
    heading = "\ufeff".encode() + _encode(COLUMNS)
    async with database.read() as tx:
        end = await servers.next_number(tx, "transfers", server)
    file = bytearray(heading)
    for first in range(1, end, LINES_AT_ONCE):
        await context.writers.make_way()
        # Transfers are only ever added, so no snapshot need stay open while a file is sent.
        async with database.read() as tx:
            lines = await statement.between(tx, server, first, min(first + LINES_AT_ONCE, end) - 1)
        for row in map(_row, lines):
            if len(file) + len(row) > largest:
                yield bytes(file), False
                file = bytearray(heading)
            file += row
    yield bytes(file), True


def _row(line: StatementRow) -> bytes:
    time = f"{datetime.fromtimestamp(line.at, UTC):%Y-%m-%d %H:%M:%S}"
    what = (line.number, time, line.amount, line.reason, _as_text(line.note))
    return _encode((*what, *_party(line.source), *_party(line.target)))


def _party(party: Party) -> tuple[str, str, str]:
    kind, owner = party.account
    return f"{kind} {owner}" if owner else kind, _as_text(party.name), _as_text(party.user_id)


def _as_text(value: str | int | None) -> str:
    """An apostrophe keeps it from being run as a formula, or rounded as a number."""
    return "'" + _HIDDEN_FORMULA.sub("'", str(value)) if value else ""


def _encode(cells: Sequence[object]) -> bytes:
    row = io.StringIO()
    csv.writer(row).writerow(cells)
    return row.getvalue().encode()
