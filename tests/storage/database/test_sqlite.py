import asyncio
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from storage.database import Unavailable
from storage.database.engines import sqlite_file
from storage.database.engines._sqlite_connection import Driver
from tests.storage.database.support import add_notes, add_purse, contents, opened, refusal

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, links or limits")

DOOMED_BOT = """
import asyncio, pathlib, sys
from storage.database import migrate
from storage.database.engines import open_database

async def main():
    migrate.FOLDER = pathlib.Path(sys.argv[2])
    database = await open_database(sys.argv[1])
    async with database.write(1) as transaction:
        await transaction.run("INSERT INTO purses VALUES (1, 10)")
    async with database.write(1) as transaction:
        await transaction.run("INSERT INTO purses VALUES (2, 10)")
        print("ready", flush=True)
        sys.stdin.read()

asyncio.run(main())
"""


@pytest.fixture
async def path(tmp_path):
    """A closed database of some 60 pages."""
    async with opened(tmp_path / "pub.db") as database:
        await add_notes(database, 400)
    return tmp_path / "pub.db"


def change(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(sql)


def scribble(path, page):
    with path.open("r+b") as file:
        file.seek(page * 4096)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize("url", ["sqlite:///{name}", "sqlite:///{folder}/{name}", "{name}"])
async def test_each_way_of_naming_a_file(url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = "the #1 pub 100%.db"
    async with opened(url.format(folder=tmp_path, name=name)) as database:
        await add_purse(database, 1)
    assert sorted(os.listdir()) == [name, f"{name}.lock"]


@pytest.mark.parametrize(
    "url",
    [
        "",
        "sqlite:///",
        "sqlite://pub.db",
        "sqlite:///:memory:",
        "mysql://me:hunter2@127.0.0.1/pub",
        "postgresql:/me:hunter2@127.0.0.1",
        "host=127.0.0.1 password=hunter2",
    ],
)
async def test_a_mistyped_address_is_refused_and_not_repeated(url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    message = await refusal(url)
    assert "neither a file nor PostgreSQL" in message
    assert "hunter2" not in message
    assert os.listdir() == []


async def test_commits_are_durable(path):
    async with opened(path) as database, database.write(1) as transaction:
        assert await transaction.value("PRAGMA journal_mode") == "wal"
        assert await transaction.value("PRAGMA synchronous") == 2  # FULL


@posix_only
@pytest.mark.parametrize("made_for_us", [False, True])
async def test_the_files_are_private(tmp_path, made_for_us):
    if made_for_us:
        (tmp_path / "pub.db").touch(0o644)
    async with opened(tmp_path / "pub.db"):
        for name in ("pub.db", "pub.db-wal"):
            assert (tmp_path / name).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: change(path, "INSERT INTO pubdice_migrations VALUES (9, '')"), "newer"),
        (lambda path: change(path, "DROP TABLE pubdice_migrations"), "another program"),
        (lambda path: path.write_text("Dear diary, " * 500), "not a pubdice database"),
        (lambda path: os.truncate(path, 1), "damaged"),
        (lambda path: os.truncate(path, 8192), "damaged"),
        (lambda path: os.truncate(path, path.stat().st_size - 10), "damaged"),
        (lambda path: scribble(path, 30), "damaged"),
    ],
)
async def test_a_refused_file_is_left_untouched(path, spoil, reason):
    spoil(path)
    before = path.read_bytes()
    assert reason in await refusal(path)
    assert path.read_bytes() == before


async def test_another_programs_unfinished_log_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "live.db")) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("CREATE TABLE recipes (name TEXT)")
        files = [tmp_path / "crashed.db", tmp_path / "crashed.db-wal"]
        for file in files:
            shutil.copy(tmp_path / file.name.replace("crashed", "live"), file)
    before = [file.read_bytes() for file in files]
    assert "another program" in await refusal(files[0])
    assert [file.read_bytes() for file in files] == before


async def test_a_large_file_is_sampled_at_the_start_and_read_whole_by_a_check(path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "CHECKED_WHOLE", 0)
    scribble(path, 30)
    async with opened(path) as database:
        assert await database.integrity()
    scribble(path, 2)
    assert "damaged" in await refusal(path)


async def test_a_check_names_rows_without_a_parent(path):
    change(path, "DELETE FROM purses")
    async with opened(path, guest=True) as database:
        assert await database.integrity() == [
            "400 row(s) of notes point to a missing row of purses"
        ]


async def test_a_path_that_cannot_be_written(path, tmp_path):
    assert "is a folder" in await refusal(tmp_path)
    assert "Cannot use" in await refusal(tmp_path / "missing" / "pub.db")
    assert "Cannot use" in await refusal(path / "pub.db")


async def test_a_read_only_file_is_refused_and_works_once_that_is_put_right(path):
    path.chmod(0o400)
    if os.access(path, os.W_OK):
        pytest.skip("root can write to anything")
    assert "no permission" in await refusal(path)
    path.chmod(0o600)
    async with opened(path) as database:
        await add_purse(database, 2)
        assert len(await contents(database)) == 2


@posix_only
async def test_a_second_bot_is_refused_even_through_a_link(path, tmp_path):
    (tmp_path / "link.db").symlink_to(path)
    async with opened(path) as database:
        before = path.read_bytes()
        assert "already running" in await refusal(path)
        assert "already running" in await refusal(tmp_path / "link.db")
        assert path.read_bytes() == before
        await add_purse(database, 2)


async def test_a_killed_bot_frees_the_file_and_keeps_what_it_committed(
    tmp_path, migrations, pytestconfig
):
    path = tmp_path / "pub.db"
    with subprocess.Popen(
        [sys.executable, "-c", DOOMED_BOT, path, migrations],
        cwd=pytestconfig.rootpath,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as bot:
        try:
            assert bot.stdout.readline() == "ready\n"
            assert "already running" in await refusal(path)
        finally:
            bot.kill()
    async with opened(path) as database:
        assert await contents(database) == [(1, 10)]


async def test_a_full_database_refuses_the_write_until_there_is_room(tmp_path):
    async with opened(tmp_path / "pub.db") as database:
        async with database.write(1) as transaction:
            await transaction.value("PRAGMA max_page_count = 20")
        with pytest.raises(Unavailable, match="full"):
            await add_notes(database, 400)
        assert await contents(database) == []
        async with database.write(1) as transaction:
            await transaction.value("PRAGMA max_page_count = 1000")
        await add_notes(database, 400)
        assert len(await contents(database, "notes")) == 400


@posix_only
async def test_a_commit_that_the_disk_refuses_is_undone(tmp_path):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    async with opened(tmp_path / "pub.db") as database:
        await add_purse(database, 2)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
        try:
            with pytest.raises(Unavailable):
                await add_notes(database, 400)
            assert await contents(database) == [(2, 10)]
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        await add_notes(database, 400)
        assert await contents(database) == [(1, 10), (2, 10)]
        assert await database.integrity() == []


async def test_a_write_waits_for_another_programs_lock_without_stopping_the_loop(path):
    async def write(purse):
        async with database.write(1) as tx:
            await tx.run_soon("INSERT INTO purses VALUES (?, 10)", purse)

    async with opened(path) as database:
        await write(2)
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            waiting = asyncio.create_task(write(3))
            await asyncio.sleep(0.05)
            assert not waiting.done()
        await waiting
        await write(4)
        assert [purse for purse, _ in await contents(database)] == [1, 2, 3, 4]


async def test_a_write_keeps_behind_the_commit_of_one_that_was_cancelled(path, monkeypatch):
    committing, may_end, commit = threading.Event(), threading.Event(), Driver.commit

    def slow_commit(driver):
        committing.set()
        may_end.wait(5)
        commit(driver)

    async def refused_write():
        async with database.write(1) as tx:
            await tx.run_soon("INSERT INTO purses VALUES (3, 10)")
            await tx.value("SELECT 1")
            raise ZeroDivisionError

    monkeypatch.setattr(Driver, "commit", slow_commit)
    async with opened(path) as database:
        first = asyncio.create_task(add_purse(database, 2))
        await asyncio.to_thread(committing.wait, 5)
        first.cancel()
        second = asyncio.create_task(refused_write())
        await asyncio.sleep(0.05)
        may_end.set()
        await asyncio.gather(first, second, return_exceptions=True)
        assert [purse for purse, _ in await contents(database)] == [1, 2]
