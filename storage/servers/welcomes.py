"""Which servers the bot has never had anything to do with."""

from collections.abc import Sequence

from storage.database import Transaction


async def strangers(tx: Transaction, among: Sequence[int]) -> list[int]:
    """Those that have not been welcomed, played or changed a setting."""
    marks = ", ".join("?" * len(among))
    rows = await tx.rows(f"SELECT id FROM servers WHERE id IN ({marks})", *among)
    known = {server for (server,) in rows}
    return [server for server in among if server not in known]
