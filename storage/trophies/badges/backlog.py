"""The results from before there were badges, which are still to be looked through."""

from storage.database import Transaction
from storage.due import DueRows
from storage.leaderboards.result import SELECT_RESULTS, Result

DUE = DueRows("badge_backlog", number="done", can_wait=True)
_GAMES_A_BATCH = 250


async def take_some(tx: Transaction, server: int, now: float) -> list[Result]:
    """The next batch, which is crossed off. Any others are due `now`."""
    row = await tx.row("SELECT done, last_serial FROM badge_backlog WHERE server_id = ?", server)
    if row is None:
        return []
    done, last = row
    until = min(done + _GAMES_A_BATCH, last)
    sql = f"{SELECT_RESULTS} AND serial > ? AND serial <= ? ORDER BY serial"
    results = [Result(*row) for row in await tx.rows(sql, server, done, until)]
    if until < last:
        sql = "UPDATE badge_backlog SET done = ?, due_at = ? WHERE server_id = ?"
        await tx.run(sql, until, now, server)
    else:
        await tx.run("DELETE FROM badge_backlog WHERE server_id = ?", server)
    return results
