"""Which servers the bot has never had anything to do with."""

from collections.abc import Sequence

from storage.database import Transaction
from storage.sql import marks


async def strangers(tx: Transaction, among: Sequence[int]) -> list[int]:
    """Those that have not been welcomed, played or changed a setting."""
    rows = await tx.rows(f"SELECT id FROM servers WHERE id IN ({marks(among)})", *among)
    known = {server for (server,) in rows}
    return [server for server in among if server not in known]
