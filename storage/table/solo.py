"""A person's games alone, and the best of them."""

from contextlib import suppress

from rules.games.game import Conquers
from rules.table import Table
from storage.contests.codec import Unreadable
from storage.database import Transaction
from storage.table.codec import decode_table
from storage.table.sitting import Sitting

_MOST_OPENED = 200
"""Only a table's state says whether it was played to its end."""

_ALONE_BEFORE = (
    "SELECT table_number FROM results WHERE server_id = ? AND player = ? AND serial < ? "
    "AND game = ? AND scale = ? AND people = 1 AND computers = '' AND hinted = 0 AND place = 1"
)


def played_out(table: Table) -> bool:
    """Whether one person played it alone, to its end."""
    return bool(table.result) and len(table.seats) == 1 and not table.game_on.abandoned


def is_race(table: Table) -> bool:
    """A race is measured in turns, and anything else in points. Fewer is better in both."""
    return isinstance(table.game_on.position, Conquers)


def figure(table: Table) -> int:
    tally = table.game_on.position.tally(0)
    return tally.turns if is_race(table) else tally.score


async def best_before(tx: Transaction, sitting: Sitting) -> int | None:
    """The lowest figure of their earlier unhinted games of this length, under the same rules."""
    own = next((result for result in sitting.results if result.place), None)
    if own is None:
        return None
    alike = sitting.server, own.player, own.serial, own.game, own.scale
    if is_race(sitting.table):
        rows = await tx.rows(f"{_ALONE_BEFORE} ORDER BY turns LIMIT ?", *alike, _MOST_OPENED)
    else:
        sql = f"{_ALONE_BEFORE} AND turns = ? ORDER BY score LIMIT ?"
        rows = await tx.rows(sql, *alike, own.turns, _MOST_OPENED)
    for (number,) in rows:
        sql = "SELECT state FROM tables WHERE server_id = ? AND number = ?"
        with suppress(Unreadable):
            if played_out(earlier := decode_table(await tx.value(sql, sitting.server, number))):
                return figure(earlier)
    return None
