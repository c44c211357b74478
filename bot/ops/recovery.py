"""Makes it safe to play on in a database that has gone back in time, or has been lost."""

import logging
from collections.abc import Awaitable, Callable
from pathlib import Path

from bot.cups import changes as cup_changes
from bot.tables.landlord import Landlord, fresh_secret
from storage import lineage
from storage.daily import changes as daily_changes
from storage.database import NO_SERVER
from storage.pools import changes as pool_changes

log = logging.getLogger(__name__)

Reseal = Callable[[Landlord, int, int], Awaitable[None]]
"""Takes a row's server and number. It replaces the secret, and has the message redrawn."""


async def _reseal_pool(landlord: Landlord, server: int, number: int) -> None:
    async with landlord.database.write(server) as tx:
        await pool_changes.reseal(tx, server, number, fresh_secret(), landlord.now())


async def _reseal_daily_box(landlord: Landlord, server: int, number: int) -> None:
    async with landlord.database.write(server) as tx:
        await daily_changes.reseal(tx, server, number, fresh_secret())


RESEALERS: dict[str, tuple[str, Reseal]] = {
    "tables": ("closed_at IS NULL", Landlord.reseal),
    "daily_boxes": ("due_at IS NOT NULL", _reseal_daily_box),
    "pools": ("phase = 'open'", _reseal_pool),
    "cups": ("phase = 'entries'", cup_changes.reseal),
}
"""Every SQL table with a `secret` column, with the condition that a row's secret is still in use.

In the time that was lost, those secrets may have been shown to the players.
"""


async def recover(landlord: Landlord, path: Path | None) -> None:
    """Call at each start, before anyone can play. `path` is the file, if it is SQLite."""
    database = landlord.database
    sign = await lineage.note_start(database, path, landlord.now())
    if sign is None:
        return
    resealed = 0
    for sql_table, (in_use, reseal) in RESEALERS.items():
        async with database.read() as tx:
            rows = await lineage.from_before(tx, sql_table, in_use)
        for server, number in rows:
            await reseal(landlord, server, number)
        resealed += len(rows)
    async with database.write(NO_SERVER) as tx:
        first = await lineage.first_new_number(tx)
        await lineage.note_recovered(tx)
    log.warning(
        "%s Whatever happened later is gone. Unfinished games (%d) go on with new dice secrets, "
        "and new games are numbered from %d, so that no old button can move one.",
        *(sign, resealed, first),
    )


async def look_for_a_past(landlord: Landlord, has_commands: Callable[[], Awaitable[bool]]) -> None:
    """Call before commands are synced. If Discord has some, an unused database is not the first."""
    # Held across the request, as the sync is, so that another process's sync cannot mislead.
    async with landlord.database.write(NO_SERVER) as tx:
        if not (await lineage.is_unused(tx) and await has_commands()):
            return
        await lineage.skip_numbers(tx, landlord.now())
    log.error(
        "THE DATABASE IS NEW AND EMPTY, BUT THIS BOT HAS RUN BEFORE. If you did not mean to start "
        "afresh, its tokens and games are elsewhere or gone: check DATABASE_URL, or stop the bot "
        "and type `pubdice restore FILE`. If your host wipes its disk at each deploy, this will "
        "happen every time, so put DATABASE_URL on a lasting volume or on PostgreSQL."
    )
