"""The copies that pubdice sets aside, and what its commands say of backups."""

import asyncio
import os
import sqlite3
import time
from contextlib import closing

import pytest

from bot.cli import main
from bot.config import load_settings
from bot.ops.backup_folders import BackupFolders
from storage.database import dated_files
from tests.bot.till import ANN, DAY
from tests.keepsake import v1_0
from tests.storage.database.support import opened

LEFT_BY_1_1 = (
    "pubdice-schema1-20261201-120000.db",
    "pubdice-before-restore-20261202-120000.db",
    "backups/pubdice-failed-its-check.db",
    "pubdice.db-wal.damaged",
)


@pytest.fixture(autouse=True)
def _no_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DATABASE_URL", "BACKUP_DIR"):
        monkeypatch.delenv(name, raising=False)


async def typed(capsys, *arguments):
    capsys.readouterr()
    assert await asyncio.to_thread(main, [*map(str, arguments)]) == 0
    return capsys.readouterr().out


async def test_an_upgrades_and_a_restores_copies_go_after_30_days(tmp_path, capsys):
    with closing(sqlite3.connect("pubdice.db")) as old:
        old.executescript(v1_0.DUMP.read_text(encoding="utf-8"))
    async with opened("pubdice.db"):
        await typed(capsys, "backup", "mine.db")
    await typed(capsys, "restore", "mine.db")
    copies = sorted(tmp_path.glob("pubdice-*.db"))
    assert len(copies) == 2
    assert dated_files.expire([tmp_path], time.time() + 28 * DAY) == []
    assert dated_files.expire([tmp_path], time.time() + 30 * DAY) == copies
    assert not any(tmp_path.glob("pubdice-*")) and (tmp_path / "mine.db").exists()


def test_only_what_pubdice_named_for_deletion_goes(tmp_path):
    in_use = dated_files.set_aside(tmp_path, "pubdice-schema16")
    for name in (in_use, f"{in_use}.starts", "pubdice-20200101-000000.db", *LEFT_BY_1_1[:2]):
        (tmp_path / name).touch()
    for name in (".pubdice-k3x_9a0b", ".pubdice-notes"):
        (tmp_path / name).mkdir()
    assert dated_files.expire([tmp_path], time.time() + 99 * DAY) == [
        tmp_path / ".pubdice-k3x_9a0b"
    ]


@pytest.mark.parametrize("command", [["check"], ["player", "erase", ANN]])
async def test_the_copies_that_1_1_left_are_named(tmp_path, capsys, command):
    os.mkdir("backups")
    async with opened("pubdice.db"):
        for name in LEFT_BY_1_1:
            (tmp_path / name).touch()
    lines = (await typed(capsys, *command)).splitlines()
    for name in LEFT_BY_1_1:
        assert any(name in line and "until you delete it" in line for line in lines)


@pytest.mark.parametrize("setting", ["", "off", "nightly"])
async def test_check_says_when_no_backups_are_made(
    database, database_url, setting, monkeypatch, capsys
):
    monkeypatch.setenv("DATABASE_URL", database_url)
    monkeypatch.setenv("BACKUP_DIR", setting)
    none = setting == "off" or (not setting and database_url.startswith("postgres"))
    assert ("No daily backups are made" in await typed(capsys, "check")) == none


@pytest.mark.parametrize(
    ("setting", "folder"),
    [("", "data/backups"), ("off", None), (' "OFF" ', None), ("./off", "off"), ("kept", "kept")],
)
def test_where_daily_backups_go(tmp_path, setting, folder):
    (tmp_path / ".env").write_text(f"BACKUP_DIR={setting}")
    daily = BackupFolders("data/pub.db", load_settings().backup_dir).daily
    assert (daily and daily.resolve()) == (folder and tmp_path / folder)
