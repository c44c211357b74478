"""Scheduled pub nights."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from rules.games.options import Chosen
from storage.database import Row, Transaction
from storage.due import DueRows

DUE = DueRows("nights", can_wait=True)
"""Many servers choose the same hour, and a lobby opens long before it."""

_SELECT = """
    SELECT server_id, number, channel_id, role_id, chosen, weekly, wall_time, due_at FROM nights
"""


@dataclass(frozen=True)
class Night:
    server: int
    number: int
    channel: int
    role: int | None
    chosen: Chosen
    weekly: bool
    wall_time: datetime
    """The next start by the server's clocks. It has no zone, so it outlasts a change of zone."""
    due_at: float | None
    """When to try to open its lobby. None once it is over or cancelled."""


async def save(tx: Transaction, night: Night) -> None:
    await tx.run(
        """
        INSERT INTO nights (server_id, number, channel_id, role_id, chosen, weekly, wall_time,
            due_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (server_id, number)
        DO UPDATE SET wall_time = excluded.wall_time, due_at = excluded.due_at
        """,
        *(night.server, night.number, night.channel, night.role, json.dumps(dict(night.chosen))),
        *(int(night.weekly), night.wall_time.isoformat(), night.due_at),
    )


async def to_come(tx: Transaction, server: int) -> dict[int, Night]:
    """By number, soonest first."""
    rows = await tx.rows(
        f"{_SELECT} WHERE server_id = ? AND due_at IS NOT NULL ORDER BY wall_time, number", server
    )
    return {night.number: night for night in map(_night, rows)}


class OpenLobby(NamedTuple):
    table: int
    channel: int
    message: int | None


async def open_lobbies(tx: Transaction, server: int) -> list[OpenLobby]:
    """Of the nights that are waiting for players."""
    rows = await tx.rows(
        "SELECT number, channel_id, message_id FROM tables WHERE server_id = ? "
        "AND closed_at IS NULL AND night = 1 AND phase = 'lobby' ORDER BY number",
        server,
    )
    return [OpenLobby(*row) for row in rows]


def _night(row: Row) -> Night:
    server, number, channel, role, chosen, weekly, wall_time, due_at = row
    start = datetime.fromisoformat(wall_time)
    return Night(server, number, channel, role, json.loads(chosen), bool(weekly), start, due_at)
