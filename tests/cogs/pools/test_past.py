"""Past pools, in `/history`."""

import re

import pytest

from storage.pools import finding, rows
from tests import acting
from tests.cogs.pools.punting import backed, opened
from tests.pub import open_pub


@pytest.fixture
async def pub(database_url, monkeypatch):
    async with open_pub(database_url, monkeypatch) as pub:
        yield pub


async def past(pub, user, channel=None, **options):
    history = await pub.slash(user, "history", channel, **options)
    return await pub.press(user, history, "Past pools")


async def pick(pub, user, page, label):
    action = await acting.choose(pub.world, user, page, label)
    await pub.idle()
    return action.followups[-1] if action.followups else action.message


async def paid_out(pub, mod):
    await backed(pub, pub.dee)
    await pub.slash(mod, "pool close")
    await pub.slash(mod, "pool settle", outcome="Yes")
    await pub.wait()
    await pub.wait(10 * 60)


async def cancelled(pub, count):
    for _ in range(count):
        await opened(pub, pub.cid, question="Snow?")
        await pub.slash(pub.cid, "pool cancel")


def numbers(page):
    return [int(number) for number in re.findall(r"Pool (\d+)", page.text)]


async def test_it_says_who_won_what_and_opens_any_in_private(pub, mod, monkeypatch):
    assert "Past pools" not in acting.labels(await pub.slash(pub.ann, "history"))
    await paid_out(pub, mod)
    await cancelled(pub, 1)
    await opened(pub, pub.dee)
    with monkeypatch.context() as patch:
        patch.delattr(rows, "entries")
        page = await past(pub, pub.bob)
    assert numbers(page) == [2, 1] and "has been refunded" in page.text
    assert "🏆 Ann · **49** tokens\n🏆 Bob · **16** tokens" in page.text
    copy = await pick(pub, pub.bob, page, "1 · Rain on Saturday?")
    assert copy.ephemeral and "Result: **Yes**" in copy.text


async def test_it_is_paged_and_can_be_one_players(pub, mod):
    await paid_out(pub, mod)
    await cancelled(pub, 7)
    assert numbers(await past(pub, pub.bob, player=pub.ann)) == [1]
    page = await past(pub, pub.bob, player=pub.cid)
    assert numbers(page) == [8, 7, 6, 5, 4, 3] and acting.labels(page) == ["Older"]
    page = await pub.press(pub.bob, page, "Older")
    assert numbers(page) == [2, 1] and acting.labels(page) == ["Newer"]


async def test_it_is_for_those_who_can_see_it_or_took_part(pub, mod):
    lounge, eve = pub.world.channel("lounge"), pub.world.user("Eve")
    await paid_out(pub, mod)
    earlier, history = await past(pub, eve, lounge), await pub.slash(eve, "history", lounge)
    pub.world.hide(pub.here)
    await pub.idle()
    assert "no such pool" in (await pick(pub, eve, earlier, "1 · Rain on Saturday?")).text
    assert "No pool has ended" in (await pub.press(eve, history, "Past pools")).text
    assert not (await pub.slash(eve, "history", lounge, player=pub.ann)).buttons
    for user in (pub.cid, pub.dee, mod):
        assert numbers(await past(pub, user, lounge)) == [1]


async def test_damaged_pools_leave_the_page_whole(pub, mod):
    await cancelled(pub, 2)
    await backed(pub, pub.dee)
    await pub.wait()
    async with pub.database.write(pub.server) as tx:
        sound = await tx.value("SELECT state FROM pools WHERE number = 2")
        await tx.run("UPDATE pools SET state = 'x' WHERE number > 1")
    await pub.slash(mod, "pool cancel")
    page = await past(pub, pub.ann)
    assert numbers(page) == [2, 1] and "cannot be read" in page.text
    async with pub.database.write(pub.server) as tx:  # or the audit would find it
        await tx.run("UPDATE pools SET state = ? WHERE number = 2", sound)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_page_is_read_by_index(pub):
    async with pub.database.read() as tx:
        read, plans = tx.rows, []

        async def explain(sql, *args):
            plans.extend(step[-1] for step in await read(f"EXPLAIN QUERY PLAN {sql}", *args))
            return []

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(tx, "rows", explain)
            await finding.ended(tx, pub.server, 7, sight=None)
    (plan,) = plans
    assert "pools_ended" in plan
