"""One player's part in a server's cups."""

from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from rules.cups import Phase
from storage.cups import finding, rows
from storage.database import Transaction
from storage.due import live_messages


class Record(NamedTuple):
    """Over the cups that have been settled."""

    entered: int
    won: int
    finals: int
    prizes: int


async def staked(tx: Transaction, server: int, player: int) -> dict[int, int]:
    """Their ante in each cup that they can still win, by its number."""
    return {
        cup.number: cup.stake_of(player)
        for cup, *_ in await finding.open_for(tx, server, player)
        if cup.stake_of(player) and (cup.phase is Phase.ENTRIES or cup.next_match(player))
    }


async def interests(tx: Transaction, server: int, player: int) -> list[int]:
    """The open cups that they have entered, even if they are out."""
    found = await tx.rows(
        "SELECT number FROM cups WHERE server_id = ? AND closed_at IS NULL AND number IN "
        "(SELECT cup FROM cup_entries WHERE server_id = ? AND player = ?) ORDER BY number",
        *(server, server, player),
    )
    return [number for (number,) in found]


async def record(tx: Transaction, server: int, player: int) -> Record:
    row = await tx.row(
        "SELECT COUNT(*), COUNT(CASE WHEN place = 1 THEN 1 END), "
        "COUNT(CASE WHEN place <= 2 THEN 1 END), CAST(COALESCE(SUM(prize), 0) AS BIGINT) "
        "FROM cup_entries WHERE server_id = ? AND player = ? AND prize IS NOT NULL",
        *(server, player),
    )
    assert row
    return Record(*row)


async def export(tx: Transaction, server: int, player: int) -> AsyncIterator[list[dict[str, Any]]]:
    """All that they did in any cup, with where they came. A log's details name others too."""
    async for page in rows.ROWS.actions_of(tx, server, player, "cup_entries", "place, prize"):
        yield [
            {"cup": cup, "action": did.partition(" ")[0], "at": at, "place": place, "prize": prize}
            for cup, did, at, place, prize in page
        ]


async def stop_naming(tx: Transaction, server: int, player: int, now: float) -> None:
    """Have each open cup that shows their name drawn again."""
    for cup, *_ in await finding.open_for(tx, server, player):
        await live_messages.note_behind(tx, live_messages.Key(rows.KIND, server, cup.number), now)
