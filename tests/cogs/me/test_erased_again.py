"""A restore brings back a table at which somebody sat who has erased themselves since."""

from contextlib import AsyncExitStack

import pytest

from bot import audit
from bot.cli.restore import restore
from storage import players
from storage.database.backup import back_up
from storage.database.engines import open_database


@pytest.fixture
async def at_the_end():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize("part", ["host", "guest", "backer"])
async def test_they_stay_erased_and_the_table_ends(
    at_the_end, pub, sqlite_url, tmp_path, part, started
):
    gone = {"host": pub.ann, "guest": pub.bob, "backer": pub.cid}[part]
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob, ante=10)
    await pub.slash(pub.cid, "bet", player=pub.ann, amount=5)
    if started:
        await pub.press(pub.ann, table, "Start")
    backup = await back_up(sqlite_url, tmp_path / "friday.db")
    for player in (pub.bob, pub.ann):
        await pub.slash(player, "table leave")
    await pub.press(gone, await pub.slash(gone, "me erase"), "Erase my data")
    await pub.stop_bot()
    await pub.database.close()

    assert await restore(sqlite_url, backup) == 0
    pub.database = await open_database(sqlite_url)
    at_the_end.push_async_callback(pub.database.close)
    await pub.start_bot()
    async with pub.database.read() as tx:
        assert await players.find(tx, pub.server, gone.id) is None
    for _ in range(200):
        if not await pub.bot.landlord.look_in(pub.server, pub.here.id):
            break
        await pub.wait(30 if started else 3_600)
    assert not await pub.bot.landlord.look_in(pub.server, pub.here.id)
    assert not any("None" in message.text for message in pub.here.history())
    assert await audit.problems(pub.database) == []
