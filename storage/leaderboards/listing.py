"""Who is listed. The answer is copied to the rows that are ranked, so that no page needs a join."""

from collections.abc import Collection

from storage.database import Transaction
from storage.leaderboards.boards import Board, Measure

WALLET_LISTED_FOR = 30 * 24 * 60 * 60
TOKENS = Board(Measure.TOKENS)

SHOWN = "user_id IS NOT NULL AND barred = 0 AND departed = 0"


async def note_played(tx: Transaction, server: int, players: Collection[int], now: float) -> None:
    """Put these players, none of whom is hidden, on the Tokens board."""
    if players:
        await tx.run_many(
            "INSERT INTO accounts (server_id, kind, owner, balance, played_at) "
            "VALUES (?, 'wallet', ?, 0, ?) ON CONFLICT (server_id, kind, owner) "
            "DO UPDATE SET played_at = excluded.played_at "
            "WHERE accounts.played_at < excluded.played_at",
            [(server, player, now) for player in players],
        )


async def shown_among(tx: Transaction, server: int, players: range) -> set[int]:
    rows = await tx.rows(
        f"SELECT number FROM players WHERE server_id = ? AND number >= ? AND number < ? "
        f"AND {SHOWN}",
        *(server, players.start, players.stop),
    )
    return {number for (number,) in rows}


async def refresh(tx: Transaction, server: int, player: int) -> None:
    """After a player has been barred, has left or has been erased, or is back."""
    listed = bool(await shown_among(tx, server, range(player, player + 1)))
    theirs = "WHERE server_id = ? AND player = ?"
    await tx.run(f"UPDATE standings SET hidden = ? {theirs}", int(not listed), server, player)
    await tx.run(
        "UPDATE accounts SET played_at = 0 WHERE server_id = ? AND kind = 'wallet' AND owner = ?",
        *(server, player),
    )
    if listed and (
        played_at := await tx.value(
            f"SELECT MAX(at) FROM (SELECT at FROM results {theirs} AND place IS NOT NULL "
            f"UNION ALL SELECT at FROM credits {theirs} AND board = ?) AS played",
            *(server, player, server, player, TOKENS.key),
        )
    ):
        await note_played(tx, server, [player], played_at)
