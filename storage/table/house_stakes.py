"""What the house has lost to each player by staking the expert."""

from rules.table import Phase
from storage import servers
from storage.database import Transaction
from storage.table.sitting import Sitting
from storage.wallets import allowances
from storage.wallets.allowances import Limit

A_DAY = 24 * 60 * 60


async def lost_to(tx: Transaction, server: int, player: int, now: float) -> int:
    """In the last 24 hours, less what it won back. A game still going counts, however old."""
    lost = await tx.value(
        "SELECT CAST(SUM(lost) AS BIGINT) FROM house_stakes "
        "WHERE server_id = ? AND player = ? AND (at > ? OR table_number IN "
        "(SELECT table_number FROM stakes WHERE server_id = ? AND player = ?))",
        *(server, player, now - A_DAY, server, player),
    )
    zone = (await servers.settings(tx, server)).zone
    before_erasure = await allowances.running(tx, server, player, Limit.HOUSE_CAP, zone, now)
    return int(lost or 0) + (before_erasure.used if before_erasure else 0)


async def counts_until(tx: Transaction, server: int, player: int) -> float:
    """When the house's latest stake against them stops counting."""
    sql = "SELECT MAX(at) FROM house_stakes WHERE server_id = ? AND player = ?"
    return float(await tx.value(sql, server, player) or 0) + A_DAY


async def record(tx: Transaction, sitting: Sitting, now: float) -> None:
    """Called when a table that the house has staked starts, and again when it closes."""
    table = sitting.table
    lost = table.house_stake if table.phase is not Phase.CALLED_OFF else 0
    if table.result:
        prizes = zip(table.seats, table.result.prizes, strict=True)
        lost -= sum(prize for seat, prize in prizes if seat.level)
    await tx.run(
        "INSERT INTO house_stakes (server_id, table_number, player, lost, at) "
        "VALUES (?, ?, ?, ?, ?) ON CONFLICT (server_id, table_number) "
        "DO UPDATE SET lost = excluded.lost, at = excluded.at",
        *(sitting.server, table.number, table.people[0], lost, now),
    )
