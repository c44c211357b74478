"""The time that tables are owed, for an outage or for a message that nobody could see."""

from collections.abc import Sequence

from storage import live_messages
from storage.database import Transaction
from storage.due import Shards
from storage.live_messages import REDRAW_AFTER, Shown
from storage.tables import KIND, THE_TABLE

EXCUSED_LAG = 2 * REDRAW_AFTER
"""A message that lags for longer has kept players from their turn, so they get the time back."""


async def owe(tx: Transaction, server: int, number: int, seconds: float) -> None:
    await tx.run(
        "UPDATE tables SET owed = owed + ?, due_at = due_at + ? "
        f"WHERE {THE_TABLE} AND closed_at IS NULL",
        *(seconds, seconds, server, number),
    )


async def note_shown(tx: Transaction, shown: Sequence[Shown]) -> None:
    await tx.run_many(
        "UPDATE tables SET owed = owed + (? - unseen_since), due_at = due_at + (? - unseen_since) "
        f"WHERE {THE_TABLE} AND message_id = ? AND closed_at IS NULL AND unseen_since < ?",
        [(s.at, s.at, s.server, s.number, s.message, s.at - EXCUSED_LAG) for s in shown],
    )
    # A table that is owed time is drawn once more, to show its new deadline.
    await live_messages.note_shown(tx, KIND, shown, out_of_date="owed > 0")


async def owe_silence(tx: Transaction, shards: Shards, since: float, now: float) -> None:
    """Every open table is owed the time in between. `since` is later if the clock went back."""
    if since > now:
        await tx.run(
            "UPDATE tables SET unseen_since = ?, redraw_at = ? "
            f"WHERE closed_at IS NULL AND changed_at > ? AND {shards.where()}",
            *(now, now, now),
        )
        return
    await tx.run(
        "UPDATE tables SET owed = owed + ?, due_at = due_at + ? "
        f"WHERE closed_at IS NULL AND {shards.where()}",
        *(now - since, now - since),
    )
    # These may need less than the whole of it, which the rules decide only if they are asked now:
    # a scheduled night, and a table whose clock a press has restarted.
    await tx.run(
        "UPDATE tables SET unseen_since = COALESCE(unseen_since, ?), redraw_at = ? "
        "WHERE closed_at IS NULL AND (night = 1 AND phase = 'lobby' OR changed_at > ?) "
        f"AND {shards.where()}",
        *(now, now, since),
    )
