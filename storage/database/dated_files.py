"""Names for backups, and the expiry of the copies that pubdice sets aside without being asked.

Such a copy holds the names of players who are erased later. Its own name says when it goes, so
to rename it is to keep it.
"""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import NamedTuple

KEPT_FOR = timedelta(days=30)

_SCRATCH = re.compile(r"\.pubdice-[a-z0-9_]{8}")
"""A temporary folder of a backup or a restore, which a crash can leave behind."""
_DATED = r"\d{8}-\d{6}(?:-\d+)?"
_EXPIRING = re.compile(rf".+-{_DATED}-expires-(\d{{8}})\.(?:db|damaged)")
_LEFT_FOR_GOOD = re.compile(
    rf".+-(?:schema\d+|before-restore)-{_DATED}\.db|pubdice-failed-its-check\.db|.+-wal\.damaged"
)


class Copy(NamedTuple):
    path: Path
    expires: date | None
    """None if 1.0 or 1.1 left it, with the promise that it would stay."""


def new_path(folder: Path, stem: str, ending: str = ".db") -> Path:
    """A name for a backup that nothing in `folder` has yet."""
    stem = f"{stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    paths = (folder / (f"{stem}-{n}{ending}" if n else f"{stem}{ending}") for n in count())
    return next(path for path in paths if not os.path.lexists(path))


def set_aside(folder: Path, stem: str, ending: str = ".db") -> Path:
    """The same, for a copy that is to expire."""
    return new_path(folder, stem, f"-expires-{datetime.now(UTC) + KEPT_FOR:%Y%m%d}{ending}")


def copies_in(folder: Path) -> Iterator[Copy]:
    for path in _listed(folder):
        if os.path.lexists(f"{path}.starts"):  # a bot has run on it, so it is a database now
            continue
        if found := _EXPIRING.fullmatch(path.name):
            with suppress(ValueError):
                yield Copy(path, date.fromisoformat(found[1]))
        elif _LEFT_FOR_GOOD.fullmatch(path.name):
            yield Copy(path, None)


def expire(folders: Iterable[Path], now: float) -> list[Path]:
    """Delete the copies whose day has come, and return them. This blocks."""
    today, deleted = datetime.fromtimestamp(now, UTC).date(), []
    for folder in folders:
        for path, expires in copies_in(folder):
            if expires and expires <= today:
                with suppress(OSError):  # `pubdice check` names one that is overdue
                    for ending in ("-wal", "-shm", ""):
                        Path(f"{path}{ending}").unlink(missing_ok=True)
                    deleted.append(path)
        for path in _listed(folder):
            with suppress(OSError):
                is_scratch = _SCRATCH.fullmatch(path.name) and path.is_dir()
                if is_scratch and now - path.stat().st_mtime > KEPT_FOR.total_seconds():
                    shutil.rmtree(path)
                    deleted.append(path)
    return deleted


def _listed(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
