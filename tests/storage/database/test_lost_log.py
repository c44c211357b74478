"""What becomes of the write-ahead log between a crash and the next start."""

import os
import shutil
from pathlib import Path

import pytest

from storage.database.backup import back_up
from storage.database.engines.sqlite_log import noted_loss
from tests.storage.database.support import add_purse, contents, opened, refusal

FRAME = 24 + 4096


@pytest.fixture
async def crashed(tmp_path):
    """The files as kill -9 would leave them, with five commits in the log."""
    async with opened(tmp_path / "live.db"):
        pass
    async with opened(tmp_path / "live.db") as database:
        for purse in range(5):
            await add_purse(database, purse)
        for end in ("", "-wal", "-shm"):
            shutil.copy(tmp_path / f"live.db{end}", tmp_path / f"pub.db{end}")
    return tmp_path / "pub.db"


def scribble(log, at):
    with log.open("r+b") as file:
        file.seek(at % log.stat().st_size)
        file.write(b"damage")


HARMS = {
    "header": lambda log: scribble(log, 2),
    "middle": lambda log: scribble(log, 32 + 2 * FRAME + 100),
    "end": lambda log: scribble(log, -100),
    "cut": lambda log: os.truncate(log, 32 + 4 * FRAME),
    "emptied": lambda log: os.truncate(log, 0),
    "removed": Path.unlink,
}


@pytest.mark.parametrize("guest", [False, True])
@pytest.mark.parametrize("harm", HARMS)
async def test_lost_commits_are_noted_for_good(crashed, harm, guest):
    HARMS[harm](Path(f"{crashed}-wal"))
    async with opened(crashed, guest=guest) as database:
        assert len(await contents(database)) < 5
    async with opened(crashed):
        assert "pub.db-wal was damaged" in noted_loss(crashed)
    assert any(crashed.parent.glob("pub.db-wal-*-expires-*.damaged")) == (harm != "removed")


@pytest.mark.parametrize(("harm", "known"), [("header", True), ("middle", True), ("end", False)])
async def test_without_its_index_only_a_torn_last_commit_is_excused(crashed, harm, known):
    Path(f"{crashed}-shm").unlink()
    HARMS[harm](Path(f"{crashed}-wal"))
    async with opened(crashed):
        assert bool(noted_loss(crashed)) == known


async def test_a_sound_log_with_half_a_frame_after_it_is_no_loss(crashed):
    with Path(f"{crashed}-wal").open("ab") as log:
        log.write(b"x" * (FRAME + 99))
    async with opened(crashed) as database:
        assert len(await contents(database)) == 5
    assert noted_loss(crashed) is None


async def test_a_backup_copied_over_a_crashed_database_is_not_mixed_with_its_log(crashed, tmp_path):
    shutil.copy(await back_up(str(tmp_path / "live.db"), tmp_path / "friday.db"), crashed)
    assert "would corrupt it" in await refusal(crashed)
    assert crashed.read_bytes() == (tmp_path / "friday.db").read_bytes()
