from contextlib import closing
from sqlite3 import connect

import pytest

from storage.database import StorageError, migrate
from tests.storage.database.support import add_purse, contents, opened, refusal

ADD_COLUMN = "ALTER TABLE purses ADD COLUMN owner TEXT DEFAULT 'a;--b'; -- it's new; see?\n"


def test_a_script_splits_outside_quotes_and_comments():
    script = "-- it's; first\nA 'x;''--y';\nB /* ; */\"c;\"; -- last;\n;C"
    assert migrate.statements(script) == ["A 'x;''--y'", 'B  "c;"', "C"]


def test_a_gap_in_the_numbers_is_refused(migrations):
    (migrations / "0003_late.sql").touch()
    with pytest.raises(StorageError, match="gap"):
        migrate.migrations()


async def test_an_upgrade_keeps_the_rows_and_happens_once(database_url, migrations):
    async with opened(database_url) as database:
        await add_purse(database, 1)
    (migrations / "0002_owner.sql").write_text(ADD_COLUMN)
    assert "older" in await refusal(database_url, guest=True)
    for _ in range(2):
        async with opened(database_url) as database:
            assert await contents(database) == [(1, 10, "a;--b")]


async def test_a_failed_upgrade_changes_nothing(database_url, migrations):
    async with opened(database_url) as database:
        await add_purse(database, 1)
    (migrations / "0002_owner.sql").write_text(ADD_COLUMN)
    (migrations / "0003_bad.sql").write_text("DELETE FROM purses; DROP TABLE nowhere;")
    assert "0003_bad.sql" in await refusal(database_url)
    (migrations / "0002_owner.sql").unlink()
    (migrations / "0003_bad.sql").unlink()
    async with opened(database_url) as database:
        assert await contents(database) == [(1, 10)]


async def test_a_newer_database_is_refused(database_url, migrations):
    (migrations / "0002_owner.sql").write_text(ADD_COLUMN)
    async with opened(database_url):
        (migrations / "0002_owner.sql").unlink()
    assert "newer" in await refusal(database_url)
    assert "newer" in await refusal(database_url, guest=True)


async def test_a_guest_sets_nothing_up(database_url, tmp_path):
    for _ in range(2):
        assert "pubdice run" in await refusal(database_url, guest=True)
    assert list(tmp_path.iterdir()) == []


async def test_sqlite_is_backed_up_before_an_upgrade(sqlite_url, migrations, tmp_path):
    async with opened(sqlite_url) as database:
        await add_purse(database, 1)
    assert list(tmp_path.glob("*schema*")) == []
    (migrations / "0002_owner.sql").write_text(ADD_COLUMN)
    async with opened(sqlite_url):
        (backup,) = tmp_path.glob("pubdice-schema1-*.db")
    with closing(connect(backup)) as connection:
        assert connection.execute("SELECT * FROM purses").fetchall() == [(1, 10)]
