"""Knows when a database has gone back in time, and keeps its lost numbers from coming round again.

Buttons in Discord still carry the numbers that were given out after a backup was taken.
"""

from contextlib import suppress
from pathlib import Path

from storage.database import NO_SERVER, Database, Transaction, facts
from storage.database.engines.sqlite_log import forget_loss, noted_loss

FLOOR = "numbers begin at"
COUNTED = frozenset({"actions", "players", "reigns", "seasons", "transfers"})
"""The SQL tables whose numbers never jump, because they also count their rows."""
HOME = "home"
"""The fact that holds the id which PostgreSQL gave to `facts`. Loading a dump changes that id."""

_RECOVERING, _STARTS = "recovering", "starts"
_EPOCH = 1_796_083_200  # 1 December 2026
_GAP = 10_000


async def note_start(database: Database, path: Path | None, now: float) -> str | None:
    """Call at each start, with the file if it is SQLite. Returns any sign of a restore.

    It goes on returning that until `note_recovered`, so a crash meanwhile skips nothing.
    """
    async with database.write(NO_SERVER) as tx:
        starts = int(await facts.get(tx, _STARTS) or 0)
        if sign := await (_sign_in_file(tx, path, starts) if path else _sign_in_postgres(tx)):
            await note_restored(tx, sign, now)
        starts = max(starts, _starts_seen(path) if path else 0) + 1
        await facts.put(tx, _STARTS, str(starts))
        sign = await facts.get(tx, _RECOVERING)
    if path:
        with suppress(OSError):  # a full disk must not stop the start
            _witness(path).write_text(f"{starts}\n", encoding="ascii")
        forget_loss(path)
    return sign


async def note_restored(tx: Transaction, sign: str, now: float, beyond: int = 0) -> None:
    await skip_numbers(tx, now, beyond)
    await facts.put(tx, _RECOVERING, sign)


async def note_recovered(tx: Transaction) -> None:
    await facts.drop(tx, _RECOVERING)


async def skip_numbers(tx: Transaction, now: float, beyond: int = 0) -> None:
    """Move every server's next numbers past all that can have been used.

    What was lost cannot be asked, and may itself have begun with a restore. But no server opens a
    table every second, so a count of seconds is ahead of them all.
    """
    first = max(int(now) - _EPOCH, max(beyond, await highest_number(tx)) + _GAP)
    await facts.put(tx, FLOOR, str(first))


async def first_new_number(tx: Transaction) -> int:
    """Whatever has a lower number is from before the latest restore."""
    return int(await facts.get(tx, FLOOR) or 0)


async def from_before(tx: Transaction, sql_table: str, where: str) -> list[tuple[int, int]]:
    """The servers and numbers of rows. Another process may have added new ones already."""
    rows = await tx.rows(
        f"SELECT server_id, number FROM {sql_table} WHERE ({where}) AND number < ?",
        await first_new_number(tx),
    )
    return [(server, number) for server, number in rows]


async def is_unused(tx: Transaction) -> bool:
    """Whether no bot has yet got as far as Discord with this database."""
    return not await tx.row(
        "SELECT 1 WHERE EXISTS (SELECT 1 FROM servers) "
        "OR EXISTS (SELECT 1 FROM facts WHERE name LIKE 'commands of %')"
    )


async def highest_number(tx: Transaction) -> int:
    """From the schema itself, so that no SQL table can be forgotten."""
    highest = await first_new_number(tx)
    for table in (await tx.tables()).keys() - COUNTED:
        if {"server_id", "number"} <= set(await tx.columns(table)):
            highest = max(highest, await tx.value(f"SELECT MAX(number) FROM {table}") or 0)
    return highest


async def is_backup(tx: Transaction) -> bool:
    """Whether this SQLite file was written as a backup, and no bot has run on it since."""
    return bool(await tx.value("PRAGMA user_version"))


async def unmark_backup(tx: Transaction) -> None:
    await tx.run("PRAGMA user_version = 0")


def forget_file(path: Path) -> None:
    """Another database has taken this path, and what is noted beside it was about the old one."""
    _witness(path).unlink(missing_ok=True)
    forget_loss(path)


async def _sign_in_file(tx: Transaction, path: Path, starts: int) -> str | None:
    if await is_backup(tx):
        await unmark_backup(tx)
        return "The database is a backup."
    if starts < _starts_seen(path):
        return f"The database is older than the one that was last at {path}."
    return noted_loss(path)


async def _sign_in_postgres(tx: Transaction) -> str | None:
    home = str(await tx.value("SELECT CAST(CAST(CAST('facts' AS regclass) AS oid) AS BIGINT)"))
    last_home = await facts.get(tx, HOME)
    await facts.put(tx, HOME, home)
    return None if last_home in (None, home) else "The database has been loaded from a dump."


def _witness(path: Path) -> Path:
    """It counts the bot's starts, as the database does, but stays when that is replaced."""
    return Path(f"{path}.starts")


def _starts_seen(path: Path) -> int:
    try:
        return int(_witness(path).read_bytes())
    except (FileNotFoundError, ValueError):
        return 0
