"""`pubdice restore FILE`: put a backup in the database's place, on either engine."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from bot.audit import problems
from bot.cli import _progress
from bot.kinds import new_context
from bot.me import personal_data
from bot.visitor import Place, Visitor
from rules import pubs
from storage.database import NO_SERVER, Database, StorageError, Unavailable, Unusable, lineage
from storage.database import restore as restoring
from storage.database.backup import make_folder
from storage.database.engines import sqlite_path
from storage.me import erasures


class _Unsound(Exception):
    """Its arguments are the audit's findings."""


async def restore(url: str, file: Path, folder: Path | None = None) -> int:
    """`folder` takes PostgreSQL's old data, and is the working directory unless given."""
    notes: list[str] = []

    async def prepare(backup: Database, old: Database | None) -> None:
        if found := await problems(backup, progress):
            raise _Unsound(*found)
        highest, erased = 0, []
        if old:
            progress("Reading the old database")
            with suppress(StorageError):  # it may well be damaged
                async with old.read() as then, backup.read() as now:
                    highest = await lineage.highest_number(then)
                    erased = await erasures.made_since(now, then)
        notes.extend([await _erase_again(backup, *person) for person in erased])
        async with backup.write(NO_SERVER) as tx:
            await lineage.note_restored(tx, "A backup has been restored.", time.time(), highest)

    folder = Path() if sqlite_path(url) else make_folder(folder or Path())
    try:
        with _progress.reported() as progress:
            aside = await restoring.restore(url, file, prepare, folder, progress)
    except _Unsound as unsound:
        print(*unsound.args, sep="\n")
        print(f"{file} failed its audit, so nothing was restored. Try another backup.")
        return 1
    except (Unavailable, Unusable):
        raise
    except StorageError as error:
        print(f"Nothing was restored ({error}). Try a new, empty database.", file=sys.stderr)
        return 1
    print(f"Restored {file}. All is well: every token and every game is accounted for.")
    if aside:
        print(f"The old data is in {aside}. The bot deletes that in 30 days, unless you rename it.")
    print(*notes, "Type `pubdice run` to play on.", sep="\n")
    return 0


async def _erase_again(database: Database, server: int, user_id: int) -> str:
    visitor = Visitor(user_id, "", Place(server, 0), 0)
    await personal_data.erase(new_context(database), visitor, even_if_staked=True)
    return f"{pubs.label(server)}: a player who was erased after this backup has been erased again."
