"""Having the clock look at the cups that something outside them has affected."""

from storage.database import Transaction
from storage.leaderboards.changes import Change, Hidden


async def follow(tx: Transaction, change: Change) -> None:
    """Whoever is barred or has left the server is to be taken out of their cups."""
    if isinstance(change, Hidden):
        await tx.run(
            "UPDATE cups SET due_at = ? WHERE server_id = ? AND closed_at IS NULL AND number IN "
            "(SELECT cup FROM cup_entries WHERE server_id = ? AND player = ?) "
            "AND (due_at IS NULL OR due_at > ?)",
            *(change.now, change.server, change.server, change.player, change.now),
        )


async def table_closed(tx: Transaction, server: int, now: float) -> None:
    """A match that was waiting for room may now have some."""
    await tx.run(
        "UPDATE cups SET due_at = ? "
        "WHERE server_id = ? AND closed_at IS NULL AND phase = 'playing' AND due_at > ?",
        *(now, server, now),
    )
