"""Who holds a server's box, and who held it before."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from storage import roles, servers
from storage.database import Transaction
from storage.due import DueRows, outbox
from storage.leaderboards.changes import Change, Erased, Hidden
from storage.trophies import box_challenges

HELD_FOR = 30 * 24 * 60 * 60
"""Without a game for it, after which the box goes back to the house."""
DUE = DueRows("reigns", condition="defending = 0", can_wait=True)

_SELECT = "SELECT number, player, won_at, defences, ends_at, defending FROM reigns"
_THE_REIGN = "server_id = ? AND number = ?"


class Reign(NamedTuple):
    number: int
    player: int
    won_at: float
    defences: int
    ends_at: float


class Cause(StrEnum):
    """Why the box changed hands. A stored format."""

    WON = "won"
    LAPSED = "lapsed"
    UNANSWERED = "unanswered"
    GIVEN_UP = "given-up"


@dataclass(frozen=True)
class BoxChanged(outbox.Act):
    """Announce it. With no channel, that is where the box was last played for."""

    cause: Cause
    old: int | None
    new: int | None = None
    channel: int | None = None


async def reigns(tx: Transaction, server: int, most: int) -> list[Reign]:
    """The latest first."""
    sql = f"{_SELECT} WHERE server_id = ? ORDER BY number DESC LIMIT ?"
    return [Reign(*row[:-1]) for row in await tx.rows(sql, server, most)]


async def holder(tx: Transaction, server: int, now: float) -> Reign | None:
    row = await tx.row(f"{_SELECT} WHERE server_id = ? ORDER BY number DESC LIMIT 1", server)
    if row is None:
        return None
    reign, defending = Reign(*row[:-1]), row[-1]
    return reign if defending or reign.ends_at > now else None


async def award(tx: Transaction, server: int, winner: int, now: float) -> None:
    reign, until = await holder(tx, server, now), now + HELD_FOR
    if reign and reign.player == winner:
        await tx.run(
            "UPDATE reigns SET defences = defences + 1, ends_at = ?, due_at = ? "
            f"WHERE {_THE_REIGN}",
            *(until, until, server, reign.number),
        )
        return
    await _close(tx, server, reign, now)
    await tx.run(
        "INSERT INTO reigns (server_id, number, player, won_at, defences, ends_at, due_at) "
        "VALUES (?, ?, ?, ?, 0, ?, ?)",
        *(server, await servers.next_number(tx, "reigns", server), winner, now, until, until),
    )
    await outbox.add(tx, server, BoxChanged(Cause.WON, reign and reign.player, winner), now)


async def give_up(
    tx: Transaction,
    server: int,
    player: int,
    now: float,
    cause: Cause = Cause.GIVEN_UP,
    channel: int | None = None,
) -> None:
    """End this player's reign, if the box is theirs."""
    reign = await holder(tx, server, now)
    if reign and reign.player == player:
        await _close(tx, server, reign, now)
        await outbox.add(tx, server, BoxChanged(cause, player, channel=channel), now)


async def lapse(tx: Transaction, server: int, number: int, now: float) -> None:
    """Deal with the end of a reign that has run out of time, once."""
    row = await tx.row(
        f"SELECT player, ends_at FROM reigns WHERE {_THE_REIGN} AND due_at <= ? AND defending = 0",
        *(server, number, now),
    )
    if row is None:
        return
    player, ends_at = row
    if ends_at > now:
        await tx.run(f"UPDATE reigns SET due_at = ends_at WHERE {_THE_REIGN}", server, number)
        return
    await _close(tx, server, None, now)
    if now - ends_at < HELD_FOR:  # anything older is no longer news
        await outbox.add(tx, server, BoxChanged(Cause.LAPSED, player), now)


async def begin_defence(tx: Transaction, server: int, reign: Reign) -> None:
    await tx.run(f"UPDATE reigns SET defending = 1 WHERE {_THE_REIGN}", server, reign.number)


async def end_defence(tx: Transaction, server: int) -> None:
    await tx.run("UPDATE reigns SET defending = 0 WHERE server_id = ? AND defending = 1", server)


async def last_channel(tx: Transaction, server: int) -> int | None:
    """Where a game for the box was last played."""
    channel: int | None = await tx.value(
        "SELECT channel_id FROM tables WHERE server_id = ? AND for_the_box = 1 "
        "AND phase = 'settled' ORDER BY number DESC LIMIT 1",
        server,
    )
    return channel


async def follow(tx: Transaction, change: Change) -> None:
    if isinstance(change, Hidden | Erased):
        await give_up(tx, change.server, change.player, change.now)
        await box_challenges.remove(tx, change.server, change.player)


async def _close(tx: Transaction, server: int, present: Reign | None, now: float) -> None:
    if present:
        await tx.run(
            f"UPDATE reigns SET ends_at = ? WHERE {_THE_REIGN}", now, server, present.number
        )
    await tx.run(
        "UPDATE reigns SET due_at = NULL, defending = 0 WHERE server_id = ? AND due_at IS NOT NULL",
        server,
    )
    await box_challenges.remove_all(tx, server)
    await roles.review_prizes(tx, server, now)
