"""One process to a shard. `tests/end_to_end/test_deploys.py` has the real processes."""

import asyncio
from contextlib import AsyncExitStack
from itertools import product

import pytest

from bot.ops import lease
from bot.ops.lease import Lease, LeasedDatabase, LeaseLost
from storage.database import Unavailable, Unusable, leases, migrate
from storage.database.engines import postgres_as_it_is
from storage.database.upgrade import upgrade
from storage.due import Shards
from tests.storage.database.support import opened


class Line:
    """A connection that can be cut."""

    def __init__(self, database):
        self._database, self.is_cut, self.read = database, False, database.read

    def write(self, turn):
        if self.is_cut:
            raise Unavailable("cut")
        return self._database.write(turn)


class Process:
    def __init__(self, database, shards=None):
        self.line, self.waits, self.serves = Line(database), asyncio.Event(), asyncio.Event()
        self._lease = Lease(self.line, shards or Shards())
        self.database = LeasedDatabase(database, self._lease)
        self.running = asyncio.create_task(self._run())

    async def note_waiting(self):
        self.waits.set()

    async def _run(self):
        async with self._lease.held(self.note_waiting):
            self.serves.set()
            await asyncio.Event().wait()

    async def write(self):
        async with self.database.write(1) as tx:
            return await tx.value("SELECT 1")

    async def stop(self):
        self.running.cancel()
        await asyncio.gather(self.running, return_exceptions=True)


@pytest.fixture
async def start(postgres_url, monkeypatch):
    monkeypatch.setattr(leases, "TERM", 1.5)
    for name in ("_RENEW_EVERY", "_TRY_EVERY", "_MARGIN"):
        monkeypatch.setattr(lease, name, 0.05)
    monkeypatch.setattr(lease, "_WAIT_FOR_RENEWAL", 0.5)
    async with opened(postgres_url) as database, AsyncExitStack() as started:

        def start(shards=None):
            process = Process(database, shards)
            started.push_async_callback(process.stop)
            return process

        yield start


def test_shards_overlap_exactly_when_a_server_could_be_in_both():
    every = [Shards(total, (n,)) for total in range(1, 7) for n in range(total)]
    for one, other in product(every, repeat=2):
        servers = [n << 22 for n in range(60)]
        shared = any(one.shard_of(s) in one.ids and other.shard_of(s) in other.ids for s in servers)
        assert leases.overlap(one, other) == shared


async def test_of_several_that_start_together_one_has_each_server(start):
    rivals = [start(Shards(total, (0,))) for total in (1, 2, 4, 6)]
    async with asyncio.timeout(30):
        while not all(each.waits.is_set() or each.serves.is_set() for each in rivals):
            await asyncio.sleep(0.01)
    assert sum(each.serves.is_set() for each in rivals) == 1


async def test_one_that_is_cut_off_stops_work_and_plays_on_only_if_nobody_took_over(start):
    first = start()
    await first.serves.wait()
    first.line.is_cut = True
    await asyncio.sleep(leases.TERM)
    with pytest.raises(Unavailable):
        await first.write()
    first.line.is_cut = False
    assert await first.write()

    second = start()
    await second.waits.wait()
    first.line.is_cut = True
    await second.serves.wait()
    with pytest.raises(Unavailable):
        await first.write()
    first.line.is_cut = False
    with pytest.raises(LeaseLost):
        await first.running
    assert await second.write()


async def test_a_writer_that_takes_every_turn_holds_up_no_renewal(start):
    first = start()
    await first.serves.wait()
    async with first.database.write(0) as tx:
        await tx.take_every_turn()
        await asyncio.sleep(leases.TERM)
    assert await first.write()


@pytest.fixture
def next_release(monkeypatch, tmp_path):
    def install(sql):
        folder = tmp_path / "migrations"
        folder.mkdir()
        for name in (names := migrate.migrations()):
            (folder / name).write_text((migrate.FOLDER / name).read_text())
        (folder / f"{len(names) + 1:04}_next.sql").write_text(sql)
        monkeypatch.setattr(migrate, "FOLDER", folder)

    return install


async def upgraded(url, folder, on_waiting):
    async with postgres_as_it_is(url, guest=True) as database:
        await upgrade(database, "It", folder=folder, on_waiting=on_waiting)


async def test_an_upgrade_waits_for_a_lease_and_revokes_one_that_ran_out(
    start, postgres_url, next_release, tmp_path
):
    old, looks = start(), asyncio.Semaphore(0)
    await old.serves.wait()
    next_release("CREATE TABLE novelties (id BIGINT)")

    async def note_look():
        looks.release()

    upgrading = asyncio.create_task(upgraded(postgres_url, tmp_path, note_look))
    for _ in range(2):
        await asyncio.wait_for(looks.acquire(), 30)
    assert not any(tmp_path.glob("*.db"))
    old.line.is_cut = True
    await upgrading
    assert len([*tmp_path.glob("pubdice-schema*.db")]) == 1
    old.line.is_cut = False
    with pytest.raises(LeaseLost):
        await old.running


@pytest.mark.parametrize(
    ("sql", "folder", "cause"),
    [("DROP TABLE nowhere", ".", "next.sql"), ("SELECT 1", "file/backups", "BACKUP_DIR")],
)
async def test_a_failed_upgrade_or_backup_leaves_nothing(
    start, postgres_url, next_release, tmp_path, sql, folder, cause
):
    next_release(sql)
    (tmp_path / "file").touch()
    with pytest.raises(Unusable, match=f"unchanged.*{cause}"):
        await upgraded(postgres_url, tmp_path / folder, lambda: asyncio.sleep(0))
    assert not any(tmp_path.glob("*.db"))


async def test_one_that_has_waited_does_not_take_over_a_newer_database(start, postgres_url):
    first = start()
    await first.serves.wait()
    second = start()
    await second.waits.wait()
    async with first.database.write(0) as tx:
        await tx.run(f"INSERT INTO {migrate.HISTORY} VALUES (9999, 'from the future')")
    with pytest.raises(Unusable, match="newer pubdice"):
        await second.running
