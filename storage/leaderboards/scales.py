"""The sets of rules that a server has played."""

from collections.abc import Sequence

from storage.database import Transaction
from storage.leaderboards.boards import Board, Measure, tag
from storage.leaderboards.result import Result

KEY = ("game", "scale")
VALUES = ("turns",)


async def add(tx: Transaction, server: int, results: Sequence[Result]) -> None:
    if turns := sum(result.turns for result in results if result.tallied):
        await tx.run_soon(
            "INSERT INTO scales (server_id, game, scale, turns) "
            "VALUES (?, ?, ?, ?) ON CONFLICT (server_id, game, scale) "
            "DO UPDATE SET turns = scales.turns + excluded.turns",
            *(server, results[0].game, results[0].scale, turns),
        )


async def played(tx: Transaction, server: int) -> dict[Board, str]:
    """Each board of averages, with its rules in words, the most played first."""
    rows = await tx.rows(
        "SELECT game, scale FROM scales WHERE server_id = ? ORDER BY turns DESC, game, scale",
        server,
    )
    return {Board(Measure.AVERAGE, game, tag(scale)): scale for game, scale in rows}
