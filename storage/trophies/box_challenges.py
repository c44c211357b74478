"""Standing challenges to the holder of the box. They hold no table, and end with the reign."""

from typing import NamedTuple

from storage.database import Transaction
from storage.due import DueRows, Shards

STANDS_FOR = 3 * 24 * 60 * 60
DUE = DueRows("box_challenges", "ends_at", number="player")


class Challenge(NamedTuple):
    player: int
    channel: int
    ends_at: float
    answered: bool = False
    """The holder has done enough to keep the box. The game can still be played."""


async def standing(tx: Transaction, server: int) -> dict[int, Challenge]:
    """By challenger: those that are unanswered first, and then the oldest."""
    rows = await tx.rows(
        "SELECT player, channel_id, ends_at, answered FROM box_challenges WHERE server_id = ? "
        "ORDER BY answered, ends_at, player",
        server,
    )
    return {row[0]: Challenge(row[0], row[1], row[2], bool(row[3])) for row in rows}


async def add(tx: Transaction, server: int, challenge: Challenge) -> None:
    await tx.run(
        "INSERT INTO box_challenges (server_id, player, channel_id, ends_at) VALUES (?, ?, ?, ?)",
        *(server, challenge.player, challenge.channel, challenge.ends_at),
    )


async def answer_all(tx: Transaction, server: int) -> None:
    await tx.run("UPDATE box_challenges SET answered = 1 WHERE server_id = ?", server)


async def put_off(tx: Transaction, server: int, player: int, until: float) -> None:
    sql = "UPDATE box_challenges SET ends_at = ? WHERE server_id = ? AND player = ?"
    await tx.run(sql, until, server, player)


async def remove(tx: Transaction, server: int, player: int) -> None:
    await tx.run("DELETE FROM box_challenges WHERE server_id = ? AND player = ?", server, player)


async def remove_all(tx: Transaction, server: int) -> None:
    await tx.run("DELETE FROM box_challenges WHERE server_id = ?", server)


async def give_back(tx: Transaction, shards: Shards, since: float, now: float) -> None:
    """The holder could not answer during an outage."""
    if now > since:
        sql = f"UPDATE box_challenges SET ends_at = ends_at + ? WHERE {shards.where()}"
        await tx.run(sql, now - since, *shards.values)
