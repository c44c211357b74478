import asyncio
import os

import pytest

from bot.cli.backup import backup
from storage.database import StorageError, Unavailable, Unusable, Violation
from storage.database import copy as copying
from storage.database.backup import back_up
from storage.database.copy import copy
from storage.database.engines.sqlite_file import write_snapshot
from tests.storage.database.support import add_notes, add_purse, contents, opened


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


@pytest.fixture
async def other(tmp_path):
    async with opened(tmp_path / "other.db") as database:
        yield database


async def test_backups_taken_during_writes_are_whole(database, database_url, folder):
    await add_notes(database, 10)
    done = asyncio.Event()

    async def keep_writing():
        while not done.is_set():
            async with database.write(1) as transaction:
                tokens = await transaction.value("SELECT tokens FROM purses")
                await transaction.run("UPDATE purses SET tokens = tokens + 1")
                await transaction.run("INSERT INTO notes VALUES (?, 1, '', 0)", tokens)

    writer = asyncio.create_task(keep_writing())
    paths = [await back_up(database_url, folder) for _ in range(3)]
    done.set()
    await writer
    assert sorted(folder.iterdir()) == sorted(paths)
    seen = []
    for path in paths:
        assert os.name != "posix" or path.stat().st_mode & 0o777 == 0o600
        async with opened(path) as restored:
            seen.append(len(await contents(restored, "notes")))
            assert await contents(restored) == [(1, seen[-1])]
            assert await restored.integrity() == []
            await add_purse(restored, 2)
    assert seen[0] < seen[-1]


async def test_a_backup_never_replaces_a_file(database, database_url, folder):
    (folder / "mine.db").write_text("mine")
    with pytest.raises(Unusable, match="already exists"):
        await backup(database_url, folder / "mine.db")
    with pytest.raises(Unusable, match="folder that exists"):
        await backup(database_url, folder / "missing" / "new.db")
    assert [file.read_text() for file in folder.iterdir()] == ["mine"]


async def test_nor_one_that_appears_while_it_is_being_taken(other, tmp_path, folder):
    (folder / "mine.db").write_text("mine")
    with pytest.raises(Unavailable, match="exists"):
        write_snapshot(tmp_path / "other.db", folder / "mine.db")
    assert [file.read_text() for file in folder.iterdir()] == ["mine"]


async def test_a_backup_without_room_leaves_nothing(database, database_url, folder, capsys):
    resource = pytest.importorskip("resource")
    await add_notes(database, 400)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        code = await backup(database_url, folder / "new.db")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert code == 1
    assert "No backup was made" in capsys.readouterr().err
    assert list(folder.iterdir()) == []


async def test_the_command_names_its_backup(database, database_url, folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    assert await backup(database_url, None) == 0
    (path,) = folder.iterdir()
    assert path.name in capsys.readouterr().out


async def test_a_copy_there_and_back_loses_nothing(database, other, tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "BATCH", 7)
    await add_notes(other, 50)
    async with opened(tmp_path / "back.db") as back:
        assert await copy(other, database) == 51
        assert await copy(database, back) == 51
        for table in ("purses", "notes"):
            assert await contents(back, table) == await contents(other, table)


async def test_a_target_with_rows_is_refused(database, other):
    await add_notes(other, 5)
    await add_purse(database, 2)
    with pytest.raises(Unusable, match="not empty"):
        await copy(other, database)
    assert await contents(database) == [(2, 10)]


async def test_a_copy_that_fails_part_way_keeps_nothing(database, other):
    await add_notes(other, 5)
    async with database.write(0) as transaction:
        await transaction.run("CREATE UNIQUE INDEX one_each ON notes (purse)")
    with pytest.raises(Violation):
        await copy(other, database)
    assert await contents(database) == []


async def test_rows_that_go_missing_are_noticed(database, other):
    await add_notes(database, 5)
    async with other.write(0) as transaction:
        await transaction.run(
            "CREATE TRIGGER lossy BEFORE INSERT ON notes WHEN NEW.id = 3"
            " BEGIN SELECT RAISE(IGNORE); END"
        )
    with pytest.raises(StorageError, match="4 of the 5 rows of notes"):
        await copy(database, other)
    assert await contents(other) == []
