"""`pubdice restore FILE`, `pubdice check FILE` and `pubdice backup FOLDER/`."""

import asyncio
import os
import socket
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, closing

import pytest

from bot.cli import _progress, main, run
from bot.cli.check import check, check_backup, copy_and_check
from bot.cli.restore import restore
from bot.me import personal_data
from bot.ops import lease
from storage import players
from storage.database import Unusable
from storage.database.backup import back_up
from storage.database.engines import as_guest, postgres_as_it_is, sqlite_path
from storage.database.migrate import checked_version, migrate
from storage.due import Shards
from tests.bot.till import ANN, BOB, SERVER, Till
from tests.keepsake import v1_0
from tests.storage.database.support import opened


@pytest.fixture(params=["sqlite", "postgres", "pgbouncer"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def friday(tmp_path):
    async with opened(tmp_path / "source.db") as database:
        await Till(database).win(ANN, BOB)
    return await back_up(str(tmp_path / "source.db"), tmp_path / "friday.db")


async def everything(url):
    async with as_guest(str(url)) as database:
        return {table: sorted(rows) for table, rows in (await Till(database).everything()).items()}


def change(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


async def test_the_old_data_is_set_aside_and_can_be_put_back(url, friday, tmp_path, capsys):
    async with opened(url) as database:
        await Till(database).daily(BOB)
    before, file = await everything(url), friday.read_bytes()
    assert await restore(url, friday, tmp_path) == 0
    assert await everything(url) == await everything(friday)
    assert friday.read_bytes() == file
    (aside,) = tmp_path.glob("*before-restore*.db")
    assert str(aside) in capsys.readouterr().out
    assert await restore(url, aside, tmp_path) == 0
    assert await everything(url) == before
    assert not list(tmp_path.glob(".pubdice-*"))


async def test_a_backup_from_1_0_is_checked_and_restored(database_url, tmp_path):
    old = tmp_path / "old.db"
    change(old, v1_0.DUMP.read_text(encoding="utf-8"))
    before = old.read_bytes()
    assert await check_backup(old) == 0
    assert await restore(database_url, old, tmp_path) == 0
    assert old.read_bytes() == before
    assert not list(tmp_path.glob("*before-restore*"))
    async with as_guest(database_url) as database, database.read() as tx:
        with closing(sqlite3.connect(old)) as connection:
            (moves,) = connection.execute("SELECT COUNT(*) FROM moves").fetchone()
        assert await tx.value("SELECT COUNT(*) FROM moves") == moves > 0


@asynccontextmanager
async def bot_cut_off_from_discord(url):
    """It writes no heartbeat."""
    async with opened(url) as database, AsyncExitStack() as held:
        if not sqlite_path(url):
            await held.enter_async_context(lease.leased(database, url, Shards(), None))
        yield


async def test_nothing_is_restored_or_copied_under_a_bot(url, friday, tmp_path, monkeypatch):
    monkeypatch.setattr(lease, "_RENEW_EVERY", 0.05)
    copy = tmp_path / "copy.db"
    async with bot_cut_off_from_discord(url):
        with pytest.raises(Unusable, match="bot is running"):
            await restore(url, friday, tmp_path)
        with pytest.raises(Unusable, match="bot is running"):
            await copy_and_check(url, str(copy))
    assert not (await everything(url))["players"] and not copy.exists()
    assert await restore(url, friday, tmp_path) == 0
    assert await copy_and_check(url, str(copy)) == 0


async def test_copying_does_not_upgrade_a_target_that_is_in_use(friday, postgres_url):
    async with postgres_as_it_is(postgres_url, guest=True) as target:
        await migrate(target, "1.0", up_to=1)
        with pytest.raises(Unusable, match="not empty"):
            await copy_and_check(str(friday), postgres_url)
        assert await checked_version(target, "1.0", guest=False) == 1


async def test_a_backup_that_fails_its_audit_changes_nothing(database_url, friday, tmp_path):
    async with opened(database_url) as database:
        await Till(database).daily(BOB)
    before = await everything(database_url)
    change(friday, "UPDATE accounts SET balance = balance + 1")
    assert await check_backup(friday) == 1
    assert await restore(database_url, friday, tmp_path) == 1
    assert await everything(database_url) == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (os.unlink, "no backup at"),
        (lambda file: file.write_text("Dear diary"), "not a pubdice backup"),
        (lambda file: os.truncate(file, 0), "not a pubdice backup"),
        (lambda file: os.truncate(file, file.stat().st_size - 10), "damaged"),
        (lambda file: change(file, "INSERT INTO pubdice_migrations VALUES (999, '')"), "newer"),
    ],
)
async def test_a_file_that_is_no_backup_is_named(sqlite_url, friday, spoil, cause):
    spoil(friday)
    for command in (check_backup(friday), restore(sqlite_url, friday)):
        with pytest.raises(Unusable, match=cause) as refusal:
            await command
        assert str(friday) in str(refusal.value)
    assert not sqlite_path(sqlite_url).exists()


async def test_a_ruined_database_is_set_aside_with_its_log(sqlite_url, friday, tmp_path):
    for name in ("pubdice.db", "pubdice.db-wal"):
        (tmp_path / name).write_text("ruined" * 1000)
    assert await restore(sqlite_url, friday) == 0
    assert await check(sqlite_url) == 0
    (aside,) = tmp_path.glob("*before-restore*.db")
    assert aside.read_text() == "ruined" * 1000


async def test_another_programs_database_is_not_replaced(sqlite_url, friday):
    change(sqlite_path(sqlite_url), "CREATE TABLE recipes (name TEXT)")
    with pytest.raises(Unusable, match="another program"):
        await restore(sqlite_url, friday)


async def test_somebody_erased_since_the_backup_stays_erased(database_url, tmp_path):
    async with opened(database_url) as database:
        till = Till(database)
        await till.win(ANN, BOB)
        backup = await back_up(database_url, tmp_path / "friday.db")
        await personal_data.erase(till.context, till.visit(ANN))
    assert await restore(database_url, backup, tmp_path) == 0
    async with as_guest(database_url) as database, database.read() as tx:
        assert await players.find(tx, SERVER, ANN) is None
        assert await players.find(tx, SERVER, BOB)
    assert await check(database_url) == 0


def test_the_commands_as_they_are_typed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "pub.db")
    change("old.db", v1_0.DUMP.read_text(encoding="utf-8"))
    assert main(["restore", "old.db"]) == 0
    assert main(["backup", "backups/new/"]) == 0
    (file,) = (tmp_path / "backups" / "new").iterdir()
    assert main(["check", str(file), "--rebuild"]) == 2
    assert "never changed" in capsys.readouterr().err
    assert main(["check", "missing.db"]) == 2
    assert list(file.parent.iterdir()) == [file]


async def test_only_a_long_command_shows_progress(friday, monkeypatch, capsys):
    with _progress.reported() as progress:
        progress("Counting")
        await asyncio.sleep(0)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(_progress, "_QUIET_FOR", 0)
    monkeypatch.setattr(_progress, "_IN_A_LOG", 0)
    await check_backup(friday)
    assert "Auditing game 1 of 1 (" in capsys.readouterr().err


def test_a_postgresql_that_never_comes_up_is_exit_1(tmp_path, monkeypatch, capsys):
    pytest.importorskip("psycopg")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "_WAIT_FOR_POSTGRES", 0)
    monkeypatch.setattr(run, "set_up_logging", lambda _: None)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        port = not_listening.getsockname()[1]
        monkeypatch.setenv("DATABASE_URL", f"postgresql://pub@127.0.0.1:{port}/pub")
        monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
        assert main(["run"]) == 1
    assert "pg_isready" in capsys.readouterr().err
