"""When to ask Discord whether a server's leading players are still there, and whom to ask."""

from itertools import zip_longest

from storage import roles, servers
from storage.database import Transaction
from storage.due import DueRows
from storage.leaderboards import Span, calendar, ranking, scales
from storage.leaderboards.boards import main_boards
from storage.leaderboards.changes import Change, Credited, Settled
from storage.trophies import reigns

AFTER_A_RESULT = 6 * 60 * 60
WHEN_QUIET = 7 * 24 * 60 * 60
DUE = DueRows(
    "servers", "roll_call_at", "removed_at IS NULL", server="id", number="0", can_wait=True
)


async def follow(tx: Transaction, change: Change) -> None:
    if isinstance(change, Settled | Credited):
        at = change.now + AFTER_A_RESULT
        await tx.run_soon(
            "UPDATE servers SET roll_call_at = ? "
            "WHERE id = ? AND (roll_call_at IS NULL OR roll_call_at > ?)",
            *(at, change.server, at),
        )


async def set_next(tx: Transaction, server: int, at: float) -> None:
    await tx.run("UPDATE servers SET roll_call_at = ? WHERE id = ?", at, server)


async def box_holder(tx: Transaction, server: int, now: float) -> list[int]:
    return [reign.player] if (reign := await reigns.holder(tx, server, now)) else []


async def prominent(tx: Transaction, server: int, now: float) -> list[int]:
    """Whoever holds the box or a prize role, then every board's first, every second, and so on."""
    found = await box_holder(tx, server, now)
    for use in roles.PRIZES:
        found += [grant.player for grant in await roles.grants(tx, server, use)]
    today = await calendar.today(tx, server, (await servers.settings(tx, server)).zone, now)
    boards = main_boards(await scales.played(tx, server))
    tops = [
        (await ranking.page(tx, server, board, span, today.period(span), now=now)).lines
        for span in (Span.SEASON, Span.EVER)
        for board in boards
    ]
    found += [line.person.number for rung in zip_longest(*tops) for line in rung if line]
    return list(dict.fromkeys(found))
