"""Where backups go, by `DATABASE_URL` and `BACKUP_DIR`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from storage.database.engines import sqlite_path


@dataclass(frozen=True)
class BackupFolders:
    url: str
    setting: Path | Literal["off"] | None = None

    @property
    def chosen(self) -> Path | None:
        return self.setting if isinstance(self.setting, Path) else None

    @property
    def daily(self) -> Path | None:
        """PostgreSQL has no default, as its bot may have no lasting disk."""
        if self.setting is None and (database := sqlite_path(self.url)):
            return database.parent / "backups"
        return self.chosen

    @property
    def daily_stem(self) -> str:
        """Two databases in one folder share the default, and must not take each other's files."""
        database = None if self.chosen else sqlite_path(self.url)
        return database.stem if database else "pubdice"

    @property
    def aside(self) -> Path:
        """For the data as it was before an upgrade or a restore."""
        database = sqlite_path(self.url)
        return database.parent if database else self.chosen or Path()

    @property
    def every(self) -> list[Path]:
        """Wherever a copy may have been set aside, under these settings or without `BACKUP_DIR`."""
        usual = BackupFolders(self.url)
        folders = (self.aside, self.daily, usual.aside, usual.daily)
        return list(dict.fromkeys(folder.resolve() for folder in folders if folder))

    @property
    def why_none(self) -> str | None:
        if self.daily:
            return None
        if self.setting:
            return "No daily backups are made, as BACKUP_DIR is off."
        return (
            "No daily backups are made. Set BACKUP_DIR to a folder on a lasting disk, "
            "or to off if your PostgreSQL is backed up in another way."
        )
