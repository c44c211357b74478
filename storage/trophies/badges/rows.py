"""The badges that players hold."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.ranking.badges import Badge
from storage.database import Transaction
from storage.sql import marks


class Earned(NamedTuple):
    player: int
    badge: Badge


async def add(
    tx: Transaction,
    server: int,
    earned: Sequence[Earned],
    source: str,
    at: float,
    *,
    quiet: bool = False,
) -> None:
    """Any that a player holds already stays as it was."""
    if earned:
        await tx.run_many(
            "INSERT INTO badges (server_id, player, badge, source, at, quiet) "
            "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            [(server, player, badge.value, source, at, int(quiet)) for player, badge in earned],
        )


async def held(tx: Transaction, server: int, players: Collection[int]) -> set[Earned]:
    sql = f"SELECT player, badge FROM badges WHERE server_id = ? AND player IN ({marks(players)})"
    return {Earned(player, Badge(badge)) for player, badge in await tx.rows(sql, server, *players)}


async def new_at(tx: Transaction, server: int, source: str) -> tuple[Earned, ...]:
    """Those to announce on a result, such as that of `table:7`."""
    rows = await tx.rows(
        "SELECT player, badge FROM badges WHERE server_id = ? AND source = ? AND quiet = 0",
        *(server, source),
    )
    return tuple(sorted(Earned(player, Badge(badge)) for player, badge in rows))


async def forget(tx: Transaction, server: int, player: int) -> None:
    await tx.run("DELETE FROM badges WHERE server_id = ? AND player = ?", server, player)
