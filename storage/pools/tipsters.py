"""Which card of each week counts for the Tipsters board.

A card's week and size are fixed as it closes, so that no result can sway the choice.
"""

from datetime import datetime

from rules.pools import Phase
from storage import players
from storage.database import Transaction
from storage.leaderboards import calendar, new_accounts
from storage.pools.rows import StoredPool

FEWEST_ENTRANTS = 3

_THE_CARD = "server_id = ? AND pool = ?"
_ITS_WEEK = f"cards.server_id = ? AND week = (SELECT week FROM cards WHERE {_THE_CARD})"


async def note_close(tx: Transaction, stored: StoredPool, closed_at: float) -> None:
    people = await players.numbered(tx, stored.server, stored.pool.stakes)
    entrants = sum(not new_accounts.is_new(person, closed_at) for person in people.values())
    if entrants >= FEWEST_ENTRANTS:
        day = datetime.fromtimestamp(closed_at, stored.settings.zone).toordinal()
        await tx.run_soon(
            "INSERT INTO cards (server_id, pool, week, closed_at, entrants) VALUES (?, ?, ?, ?, ?)",
            *(stored.server, stored.number, calendar.week_of(day), closed_at, entrants),
        )


async def choose(tx: Transaction, server: int, ended: int) -> int | None:
    """Once a pool has ended: the card of its week that now begins to count, if any does."""
    if (chosen := await overlooked(tx, server, ended)) is not None:
        await tx.run_soon(f"UPDATE cards SET counts = 0 WHERE {_ITS_WEEK}", server, server, ended)
        await tx.run_soon(f"UPDATE cards SET counts = 1 WHERE {_THE_CARD}", server, chosen)
    return chosen


async def overlooked(tx: Transaction, server: int, number: int) -> int | None:
    """The biggest unrefunded card of this one's week, if it has paid and does not count yet."""
    row = await tx.row(
        "SELECT pool, phase, counts FROM cards JOIN pools "
        f"ON pools.server_id = cards.server_id AND number = pool WHERE {_ITS_WEEK} "
        "AND phase IN (?, ?) ORDER BY entrants DESC, cards.closed_at, pool LIMIT 1",
        *(server, server, number, Phase.CLOSED.value, Phase.SETTLED.value),
    )
    return row[0] if row and row[1] == Phase.SETTLED and not row[2] else None


async def counts(tx: Transaction, server: int, number: int) -> bool:
    return bool(await tx.value(f"SELECT counts FROM cards WHERE {_THE_CARD}", server, number))


async def rivals(tx: Transaction, server: int, number: int) -> list[int]:
    """The other cards of its week."""
    sql = f"SELECT pool FROM cards WHERE {_ITS_WEEK} AND pool <> ?"
    return [rival for (rival,) in await tx.rows(sql, server, server, number, number)]
