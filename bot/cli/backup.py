"""`pubdice backup`: a consistent copy of the database, taken while the bot runs."""

import sys
from pathlib import Path

from bot.cli import _progress
from storage.database import StorageError, Unusable
from storage.database.backup import back_up


async def backup(url: str, target: Path | None) -> int:
    try:
        with _progress.reported() as progress:
            path = await back_up(url, target, progress)
    except Unusable:
        raise
    except StorageError as error:
        print(
            f"No backup was made ({error}). See that the disk has room, and type `pubdice check`.",
            file=sys.stderr,
        )
        return 1
    print(f"Backed up to {path} ({path.stat().st_size:,} bytes).")
    return 0
