"""The daily backup. Only the first test starts the commands as real processes."""

import asyncio
import time
from contextlib import redirect_stdout
from io import StringIO

import pytest
from prometheus_client import REGISTRY

from bot.cli.backup import backup
from bot.cli.check import check, check_backup
from bot.ops import backups
from bot.ops.backup_folders import BackupFolders
from bot.ops.backups import DailyBackups
from storage.database import dated_files
from tests.bot.till import ANN, DAY, SERVER, Till
from tests.storage.database.support import opened


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "nightly"


@pytest.fixture
async def till(database):
    till = Till(database)
    await till.balance(ANN)
    return till


@pytest.fixture
def daily(till, database_url, folder):
    return lambda: DailyBackups(till.database, lambda: till.now, database_url, folder, keep=2)


@pytest.fixture
def in_process(monkeypatch, database_url):
    async def pubdice(_, command, file):
        with redirect_stdout(StringIO()) as printed:
            code = await (backup(database_url, file) if command == "backup" else check_backup(file))
        if code:
            raise backups._Failed(printed.getvalue())

    monkeypatch.setattr(DailyBackups, "_pubdice", pubdice)


async def chores(*processes):
    await asyncio.gather(*(process.look() for process in processes))
    begun = [process.working for process in processes if process.working]
    await asyncio.gather(*begun)
    return len(begun)


def names(folder):
    return sorted(file.name for file in folder.iterdir())


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_backup_is_made_while_play_goes_on(till, daily, folder):
    process = daily()
    await process.look()
    assert await till.daily(ANN) and not process.working.done()
    await process.working
    assert names(folder) == ["pubdice-daily-20270115-120000.db"]
    assert REGISTRY.get_sample_value("pubdice_last_backup_timestamp_seconds") == till.now


async def test_one_a_day_across_processes_and_only_the_newest_stay(till, daily, folder, in_process):
    folder.mkdir()
    (folder / "pubdice-20200101-000000.db").write_text("made by hand")
    begun = []
    for _ in range(5):
        begun.append(await chores(daily(), daily()))
        till.now += DAY / 2
    assert begun == [1, 0, 1, 0, 1]
    assert names(folder) == [
        "pubdice-20200101-000000.db",
        "pubdice-daily-20270116-120000.db",
        "pubdice-daily-20270117-120000.db",
    ]


async def test_a_failure_is_shown_and_tried_again(
    till, daily, folder, database_url, in_process, caplog, capsys
):
    folder.write_text("in the way")
    await chores(daily())
    assert "The daily backup failed" in caplog.text
    assert REGISTRY.get_sample_value("pubdice_backup_failing") == 1
    await check(database_url)
    assert "daily backup failed: Cannot make the folder" in capsys.readouterr().out
    folder.unlink()
    till.now += 3600
    await chores(daily())
    assert REGISTRY.get_sample_value("pubdice_backup_failing") == 0
    assert len(names(folder)) == 1


async def test_a_backup_that_fails_its_check_pushes_out_no_good_one(
    till, daily, folder, in_process
):
    for day in range(4):
        if day == 2:
            async with till.database.write(SERVER) as tx:
                await tx.run("UPDATE accounts SET balance = balance + 1")
        await chores(daily())
        till.now += DAY
    *good, suspect = names(folder)
    assert good == ["pubdice-daily-20270115-120000.db", "pubdice-daily-20270116-120000.db"]
    assert suspect.startswith("pubdice-failed-its-check-")
    assert dated_files.expire([folder], time.time() + 30 * DAY) == [folder / suspect]


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_two_databases_in_one_folder_keep_their_own_backups(till, tmp_path, in_process):
    for name in ("live", "trial"):
        folders = BackupFolders(str(tmp_path / f"{name}.db"))
        async with opened(folders.url) as database:
            settings = folders.url, folders.daily, 1, folders.daily_stem
            await chores(DailyBackups(database, lambda: till.now, *settings))
    assert names(tmp_path / "backups") == [
        "live-daily-20270115-120000.db",
        "trial-daily-20270115-120000.db",
    ]


async def test_a_database_that_forgets_makes_no_second_backup(till, daily, folder, in_process):
    await chores(daily())
    async with till.database.write(0) as tx:
        await tx.run("DELETE FROM facts")
    till.now += 600
    await chores(daily())
    assert len(names(folder)) == 1


async def test_a_backup_cut_short_is_taken_over(till, daily, folder, in_process):
    first = daily()
    await first.look()
    await first.close()
    assert await chores(daily()) == 0
    till.now += 600
    assert await chores(daily()) == 1
