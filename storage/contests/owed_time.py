"""The time that contests are owed, for an outage or for a message that nobody could see.

It is only noted here. A contest's own rules give it back, before its next action.
"""

from collections.abc import Sequence
from typing import Any

from storage.contests.rows import THE_ROW, Rows
from storage.database import Transaction
from storage.due import Shards, live_messages
from storage.due.live_messages import REDRAW_AFTER, Shown

EXCUSED_LAG = 2 * REDRAW_AFTER
"""A message that lags for longer has kept players from their turn, so they get the time back."""


async def note_shown(rows: Rows[Any], tx: Transaction, shown: Sequence[Shown]) -> None:
    refused = "TRUE" if rows.is_hurried else "failed_redraws > 0"
    await tx.run_many(
        f"UPDATE {rows.name} SET owed = owed + (? - unseen_since), "
        f"due_at = due_at + (? - unseen_since) WHERE {THE_ROW} AND message_id = ? "
        f"AND closed_at IS NULL AND {rows.timed} AND {refused} AND unseen_since < ?",
        [(s.at, s.at, s.server, s.number, s.message, s.at - EXCUSED_LAG) for s in shown],
    )
    # One that is owed time is drawn once more, to show its new deadline.
    await live_messages.note_shown(tx, rows.name, shown, out_of_date="owed > 0")
    if rows.changes_unattended:
        await tx.run_many(
            f"UPDATE {rows.name} SET redraw_at = unseen_since WHERE {THE_ROW} AND message_id = ?",
            [(each.server, each.number, each.message) for each in shown],
        )


async def owe_silence(
    rows: Rows[Any], tx: Transaction, shards: Shards, since: float, now: float
) -> None:
    """The time in between is owed. `since` is later if the clock went back."""
    running = f"closed_at IS NULL AND {shards.where()}"
    if since > now:
        await tx.run(
            f"UPDATE {rows.name} SET unseen_since = ?, redraw_at = ? "
            f"WHERE changed_at > ? AND {running}",
            *(now, now, now, *shards.values),
        )
        return
    await tx.run(
        f"UPDATE {rows.name} SET owed = owed + ?, due_at = due_at + ? "
        f"WHERE ({rows.timed} OR due_at <= ?) AND {running}",
        *(now - since, now - since, now, *shards.values),
    )
    # One whose clock a press has restarted may also need less than the whole of it.
    await tx.run(
        f"UPDATE {rows.name} SET unseen_since = COALESCE(unseen_since, ?), redraw_at = ? "
        f"WHERE owed > 0 AND ({rows.needs_a_look} OR changed_at > ?) AND {running}",
        *(now, now, since, *shards.values),
    )
