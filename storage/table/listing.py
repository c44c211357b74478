"""A server's open tables, for somebody who is looking for one."""

from typing import NamedTuple

from rules.table import Phase
from storage.database import Transaction
from storage.table.codec import HAS_RESERVED_SEATS


class OnShow(NamedTuple):
    number: int
    channel: int
    phase: Phase


async def open_to_all(tx: Transaction, server: int) -> list[OnShow]:
    """Games, and lobbies with no reserved seats. The liveliest come first, and none is decoded."""
    rows = await tx.rows(
        """
        SELECT number, channel_id, phase FROM tables
        WHERE server_id = ? AND closed_at IS NULL AND message_id IS NOT NULL AND failed_redraws = 0
            AND (phase = 'playing' OR state NOT LIKE ?)
        ORDER BY changed_at DESC, number DESC
        """,
        *(server, HAS_RESERVED_SEATS),
    )
    return [OnShow(number, channel, Phase(phase)) for number, channel, phase in rows]
