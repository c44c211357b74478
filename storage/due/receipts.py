"""The ids of the commands and presses that have lately taken effect, so that none does twice."""

from storage.database import Transaction

_KEPT_FOR = 24 * 60 * 60
"""Discord forgets an interaction after 15 minutes. The rest allows for a clock that is wrong."""
_DISCORD_EPOCH = 1_420_070_400


async def add(tx: Transaction, interaction: int) -> None:
    """A repeat raises `Violation`, perhaps only at the commit, with which it travels."""
    await tx.run_soon("INSERT INTO receipts (interaction) VALUES (?)", interaction)


async def has(tx: Transaction, interaction: int) -> bool:
    return bool(await tx.row("SELECT 1 FROM receipts WHERE interaction = ?", interaction))


async def prune(tx: Transaction, now: float) -> None:
    """An id begins with the millisecond at which it was made."""
    oldest = int((now - _KEPT_FOR - _DISCORD_EPOCH) * 1000) << 22
    await tx.run("DELETE FROM receipts WHERE interaction < ?", oldest)
