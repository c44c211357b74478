"""Who holds a server's box, and who held it before."""

from typing import NamedTuple

from storage import servers
from storage.database import Transaction

HELD_FOR = 30 * 24 * 60 * 60
"""Without a game for it, after which the box goes back to the house."""


class Reign(NamedTuple):
    number: int
    player: int
    won_at: float
    defences: int
    ends_at: float


async def reigns(tx: Transaction, server: int, most: int) -> list[Reign]:
    """The latest first."""
    rows = await tx.rows(
        "SELECT number, player, won_at, defences, ends_at FROM reigns "
        "WHERE server_id = ? ORDER BY number DESC LIMIT ?",
        *(server, most),
    )
    return [Reign(*row) for row in rows]


async def holder(tx: Transaction, server: int, now: float) -> Reign | None:
    return next((reign for reign in await reigns(tx, server, 1) if reign.ends_at > now), None)


async def award(tx: Transaction, server: int, winner: int, now: float) -> None:
    reign = await holder(tx, server, now)
    if reign and reign.player == winner:
        await tx.run(
            "UPDATE reigns SET defences = defences + 1, ends_at = ? "
            "WHERE server_id = ? AND number = ?",
            *(now + HELD_FOR, server, reign.number),
        )
        return
    if reign:
        await give_up(tx, server, reign.player, now)
    number = await servers.next_number(tx, "reigns", server)
    await tx.run(
        "INSERT INTO reigns (server_id, number, player, won_at, defences, ends_at) "
        "VALUES (?, ?, ?, ?, 0, ?)",
        server,
        number,
        winner,
        now,
        now + HELD_FOR,
    )


async def give_up(tx: Transaction, server: int, player: int, now: float) -> None:
    """End this player's reign, if the box is theirs."""
    await tx.run(
        "UPDATE reigns SET ends_at = ? WHERE server_id = ? AND player = ? AND ends_at > ?",
        *(now, server, player, now),
    )
