"""A pool whose message cannot be drawn, whose people are erased, or whose moderator is in it."""

import pytest

from tests.cogs.pools.punting import backed, enter, opened, wallets
from tests.cogs.pools.test_in_the_pub import erase
from tests.pub import open_pub
from tests.wire import Fault

HOUR = 60 * 60


@pytest.fixture
async def pub(database_url, monkeypatch):
    async with open_pub(database_url, monkeypatch) as pub:
        yield pub


async def test_the_time_to_dispute_runs_only_while_the_result_can_be_seen(pub):
    pool = await backed(pub, pub.ann)
    await pub.slash(pub.ann, "pool close")
    await pub.wait()
    pub.world.inject(Fault("* /channels/*", status=503, times=100))
    await pub.slash(pub.ann, "pool settle", outcome="Yes")
    await pub.wait(10)
    pub.world.faults.clear()
    await pub.wait(13 * HOUR)
    assert await wallets(pub) == [470, 490, 475] and "says that the result is" in pool.text
    await pub.wait(12 * HOUR)
    assert await wallets(pub) == [519, 506, 475]


async def test_an_erased_hosts_name_goes_at_once_and_their_words_once_it_has_ended(pub, mod):
    pool = await backed(pub, pub.dee)
    await pub.wait()
    await erase(pub, pub.dee)
    await pub.wait()
    assert "Dee" not in pool.text
    await pub.slash(mod, "pool close")
    await pub.slash(mod, "pool settle", outcome="Yes")
    await pub.wait(10 * 60)
    assert "Rain" in pool.text
    await pub.wait(25 * HOUR)
    async with pub.database.read() as tx:
        kept = await tx.rows("SELECT state FROM pools UNION ALL SELECT action FROM pool_moves")
    assert "Rain" not in repr(kept)


async def test_a_moderator_in_a_pool_on_a_night_cannot_decide_the_night(pub, mod):
    lobby = await pub.slash(pub.ann, "night start")
    await pub.press(pub.bob, lobby, "Join")
    await opened(pub, pub.cid, on="night")
    await enter(pub, mod, "Ann", 20)
    for command, options in (
        ("admin call-off", {}),
        ("admin remove", {"player": pub.bob}),
        ("admin bar", {"player": pub.bob}),
    ):
        assert "You have a stake in pool 1" in (await pub.slash(mod, command, **options)).text
