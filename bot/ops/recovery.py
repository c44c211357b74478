"""Makes it safe to play on in a database that has gone back in time, or has been lost."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from bot.context import Context
from storage.daily import days, endings
from storage.database import NO_SERVER, lineage

log = logging.getLogger(__name__)

Reseal = Callable[[int, int], Awaitable[None]]
"""Takes a row's server and number. It replaces the secret, and has the message redrawn."""


def secrets_in_use(context: Context) -> dict[str, tuple[str, Reseal]]:
    """Every SQL table with a `secret` column, with the condition that a row's is still in use.

    In the time that was lost, those secrets may have been shown to the players.
    """
    found = {kind.rows.name: (kind.rows.secret_in_use, kind.reseal) for kind in context.contests}
    return {**found, "daily_boxes": (days.SECRET_IN_USE, partial(_reseal_daily_box, context))}


async def _reseal_daily_box(context: Context, server: int, number: int) -> None:
    async with context.database.write(server) as tx:
        await endings.reseal(tx, server, number, context.new_secret())


async def recover(context: Context, path: Path | None) -> None:
    """Call at each start, before anyone can play. `path` is the file, if it is SQLite."""
    database = context.database
    sign = await lineage.note_start(database, path, context.now())
    if sign is None:
        return
    resealed = 0
    for sql_table, (in_use, reseal) in secrets_in_use(context).items():
        async with database.read() as tx:
            rows = await lineage.from_before(tx, sql_table, in_use)
        for server, number in rows:
            await reseal(server, number)
        resealed += len(rows)
    async with database.write(NO_SERVER) as tx:
        first = await lineage.first_new_number(tx)
        await lineage.note_recovered(tx)
    log.warning(
        "%s Whatever happened later is gone. Unfinished games (%d) go on with new dice secrets, "
        "and new games are numbered from %d, so that no old button can move one.",
        *(sign, resealed, first),
    )


async def look_for_a_past(context: Context, has_commands: Callable[[], Awaitable[bool]]) -> None:
    """Call before commands are synced. If Discord has some, an unused database is not the first."""
    # Held across the request, as the sync is, so that another process's sync cannot mislead.
    async with context.database.write(NO_SERVER) as tx:
        if not (await lineage.is_unused(tx) and await has_commands()):
            return
        await lineage.skip_numbers(tx, context.now())
    log.error(
        "THE DATABASE IS NEW AND EMPTY, BUT THIS BOT HAS RUN BEFORE. If you did not mean to start "
        "afresh, its tokens and games are elsewhere or gone: check DATABASE_URL, or stop the bot "
        "and type `pubdice restore FILE`. If your host wipes its disk at each deploy, this will "
        "happen every time, so put DATABASE_URL on a lasting volume or on PostgreSQL."
    )
