"""What each settled table meant for the people at it."""

from storage.database import Transaction
from storage.sitting import Sitting


async def record(tx: Transaction, sitting: Sitting, now: float) -> None:
    """Called once, in the transaction that settles the table."""
    table = sitting.table
    assert table.result
    position = table.game_on.position
    await tx.run_many(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)",
        [
            (sitting.server, table.number, seat.player, place, position.tally(n).score, now)
            for n, (seat, place) in enumerate(zip(table.seats, table.result.places, strict=True))
            if not seat.level
        ],
    )
