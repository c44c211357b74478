"""What a player still stands to win or lose."""

from storage import tables
from storage.codec import Unreadable
from storage.database import Transaction


async def live(tx: Transaction, server: int, player: int) -> dict[int, int]:
    """Their stake at each open table, by its number, less the games that they have forfeited."""
    return {
        number: amount
        for number, amount in (await tables.stakes_of(tx, server, player)).items()
        if not await _has_forfeited(tx, server, number, player)
    }


async def _has_forfeited(tx: Transaction, server: int, number: int, player: int) -> bool:
    try:
        sitting = await tables.load(tx, server, number)
    except Unreadable:
        return False  # a damaged table will be refunded
    if sitting is None or sitting.table.match is None:
        return False
    return sitting.table.seat_of(player) in sitting.table.match.forfeited
