"""Brings a database up to date from the numbered files in `migrations/`."""

import logging
import re
from collections.abc import Awaitable, Callable
from importlib.resources import files

from storage.database import NO_SERVER, Database, StorageError, Transaction, Unusable

log = logging.getLogger(__name__)

FOLDER = files("storage") / "migrations"
HISTORY = "pubdice_migrations"  # having this table is what marks a database as ours

Upgrade = Callable[[Database, str], Awaitable[None]]
"""Takes a database that is blank or out of date, and its name. `migrate` is the plainest."""

_FILE_NAME = re.compile(r"\d{4}_\w+\.sql")
_PIECE = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/|[^'";/-]+|.""", re.DOTALL)


def migrations() -> list[str]:
    """The files' names in order. A database's version is how many of them it has had."""
    names = sorted(file.name for file in FOLDER.iterdir() if _FILE_NAME.fullmatch(file.name))
    if [int(name[:4]) for name in names] != list(range(1, len(names) + 1)):
        raise StorageError(f"Migrations must count up from 0001 without a gap: {names}")
    return names


def statements(script: str) -> list[str]:
    """Split a script at its semicolons, but not those in quotes, and drop its comments."""
    found = [""]
    for piece in _PIECE.findall(script):
        if piece == ";":
            found.append("")
        else:
            found[-1] += " " if piece.startswith(("--", "/*")) else piece
    return [statement.strip() for statement in found if statement.strip()]


async def checked_version(database: Database, name: str, *, guest: bool) -> int:
    """The database's version, 0 if it is blank. Refuses one that this pubdice must not use."""
    async with database.read() as snapshot:
        version = await _version(snapshot, name)
    if guest and version == 0:
        raise Unusable(f"{name} is blank. Check DATABASE_URL, or set it up with `pubdice run`.")
    if guest and version < len(migrations()):
        raise Unusable(f"{name} is from an older pubdice. Upgrade it with `pubdice run` first.")
    return version


async def check_not_newer(transaction: Transaction) -> None:
    """For a process that has waited, during which another may have upgraded the database."""
    await _version(transaction, "The database")


async def migrate(
    database: Database,
    name: str,
    *,
    up_to: int | None = None,
    before: Callable[[Transaction, int], Awaitable[None]] | None = None,
) -> None:
    """Apply every missing migration, or none of them.

    If any is missing, `before` is first given the transaction and the version.
    """
    step = "the upgrade"
    try:
        async with database.write(NO_SERVER) as transaction:
            # Read under the lock, as another process may just have done the work.
            version = await _version(transaction, name)
            missing = migrations()[version:up_to]
            if missing and before:
                await before(transaction, version)
            if version == 0:
                await transaction.run(
                    f"CREATE TABLE {HISTORY} (version BIGINT PRIMARY KEY, name TEXT NOT NULL)"
                )
            for number, step in enumerate(missing, version + 1):
                if version:
                    log.info("Upgrading the database: %s. A large one can take minutes.", step)
                for statement in statements((FOLDER / step).read_text(encoding="utf-8")):
                    await transaction.run(statement)
                await transaction.run(
                    f"INSERT INTO {HISTORY} (version, name) VALUES (?, ?)", number, step
                )
    except Unusable:
        raise
    except StorageError as error:
        raise Unusable(
            f"{name} is unchanged, as {step} failed ({error}). "
            "Put that right and type `pubdice run` again, or go back to the pubdice you had."
        ) from error


async def _version(transaction: Transaction, name: str) -> int:
    tables = await transaction.tables()
    if not tables:
        return 0
    if HISTORY not in tables:
        raise Unusable(
            f"{name} holds another program's tables. Set DATABASE_URL to a new or empty database."
        )
    version: int = await transaction.value(f"SELECT COALESCE(MAX(version), 0) FROM {HISTORY}")
    if version > (latest := len(migrations())):
        raise Unusable(
            f"{name} is from a newer pubdice (schema {version}; this one knows {latest}). "
            "Upgrade pubdice, or set DATABASE_URL to a backup from before the upgrade."
        )
    return version
