"""Whether a bot of any version is running on a PostgreSQL database."""

import asyncio
import time

from storage.database import Database, Transaction, leases

_LONGEST_SILENCE = 15.0
"""Seconds. A bot that is in touch with Discord writes several heartbeats in this time."""
_BETWEEN_LOOKS = 0.25
_CONNECTIONS_WITHOUT_A_LEASE = (
    "SELECT 1 FROM pg_stat_activity "
    "WHERE datname = current_database() AND application_name = 'pubdice'"
)


async def any_on(database: Database) -> bool:
    """A sign of life may be a dead bot's last, so it is watched until it is repeated or is old."""
    async with database.read() as snapshot:
        tables = await snapshot.tables()
    if leases.SQL_TABLE in tables:
        return await _renews_a_lease(database)
    return "heartbeats" in tables and await _runs_without_a_lease(database)


async def _renews_a_lease(database: Database) -> bool:
    first = None
    while True:
        async with database.read() as snapshot:
            live = {row for row in await leases.every(snapshot) if row.is_live}
        first = first or live
        if not live or live - first:
            return bool(live)
        await asyncio.sleep(_BETWEEN_LOOKS)


async def _runs_without_a_lease(database: Database) -> bool:
    """1.0 and 1.1 show only by their heartbeats and their connections. A pooler's outlive them."""
    async with database.read() as snapshot:
        if not database.is_pooled and await snapshot.row(_CONNECTIONS_WITHOUT_A_LEASE):
            return True
        first = await _latest_heartbeat(snapshot)
    give_up_at = time.monotonic() + _LONGEST_SILENCE - max(time.time() - first, 0)
    while time.monotonic() < give_up_at:
        await asyncio.sleep(_BETWEEN_LOOKS)
        async with database.read() as snapshot:
            if await _latest_heartbeat(snapshot) != first:
                return True
    return False


async def _latest_heartbeat(tx: Transaction) -> float:
    return await tx.value("SELECT MAX(at) FROM heartbeats") or 0.0
