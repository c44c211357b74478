"""Tells the operator of the copies that pubdice has set aside, which erasing does not reach."""

from datetime import UTC, datetime

from bot.ops.backup_folders import BackupFolders
from storage.database import dated_files


def name_each(folders: BackupFolders) -> None:
    today = datetime.now(UTC).date()
    for folder in folders.every:
        for path, expires in dated_files.copies_in(folder):
            if expires is None:
                fate = "An earlier pubdice left it, and it stays until you delete it."
            elif expires < today:
                fate = "It has expired, but no bot has deleted it. Please do."
            else:
                fate = f"The bot deletes it on {expires}."
            print(f"{path} is an old copy of players' data. {fate}")
