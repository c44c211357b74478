"""Deleting the servers that the bot has left, on each engine."""

import pytest

from bot.me import personal_data
from storage.due import Shards, overdue
from tests.bot.till import ANN, BOB, CID, DAY, SERVER, Till


async def lived_in(database, server=SERVER):
    till = Till(database, server)
    await till.daily(ANN)
    await till.give(ANN, CID, 5)
    await till.win(ANN, BOB, for_the_box=True)
    await personal_data.erase(till.context, till.visit(CID))
    return till


@pytest.fixture
async def till(database):
    return await lived_in(database)


async def size(till):
    return sum(map(len, (await till.everything()).values()))


async def size_after(till, seconds, shards=None, batches=1_000):
    """The clock asks for a batch for as long as the server is due."""
    till.now += seconds
    for _ in range(batches):
        async with till.database.read() as tx:
            due = await overdue(tx, [personal_data.TO_PURGE], shards or Shards(), till.now, 1)
        if not due:
            break
        await personal_data.purge_some(till.context, due[0].server)
    return await size(till)


async def test_a_server_goes_30_days_after_the_bot_and_no_other_does(till):
    other = await lived_in(till.database, SERVER + 1)
    whole, others = await size(till), await other.everything()
    await personal_data.note_removed(till.context, SERVER)
    assert await size_after(till, 30 * DAY - 1) == whole
    await personal_data.note_removed(till.context, SERVER)
    assert await size_after(till, 1) == 0
    assert await other.everything() == others


async def test_coming_back_cancels_it(till):
    before = await till.everything()
    await personal_data.note_removed(till.context, SERVER)
    await size_after(till, 29 * DAY)
    await personal_data.note_returned(till.context, SERVER)
    await size_after(till, 60 * DAY)
    assert await till.everything() == before


async def test_a_process_minds_only_its_own_shards(till):
    own, whole = (SERVER >> 22) % 2, await size(till)
    await personal_data.call_roll(till.context, Shards(2, (1 - own,)), lambda _: False)
    assert await size_after(till, 30 * DAY) == whole
    await personal_data.call_roll(till.context, Shards(2, (own,)), lambda _: False)
    assert await size_after(till, 30 * DAY, Shards(2, (1 - own,))) == whole
    assert await size_after(till, 0, Shards(2, (own,))) == 0


@pytest.fixture
async def begun(till, monkeypatch):
    """A deletion that has had one small batch."""
    monkeypatch.setattr(personal_data, "ROWS_A_BATCH", 3)
    whole = await size(till)
    await personal_data.note_removed(till.context, SERVER)
    assert await size_after(till, 30 * DAY, batches=1) == whole - 3
    return till


async def test_any_process_can_go_on_from_any_batch(begun):
    left = await size(begun)
    while left:
        restarted = Till(begun.database)
        before, left = left, await size_after(restarted, 30 * DAY, batches=1)
        assert 1 <= before - left <= 3


async def test_coming_back_midway_starts_afresh(begun):
    await personal_data.note_returned(begun.context, SERVER)
    assert await size(begun) == 0
    assert await begun.balance(ANN) == 500
    assert await size_after(begun, 60 * DAY) > 0
    assert await begun.adds_up()


async def test_a_new_sql_table_is_found_by_itself(till, monkeypatch):
    monkeypatch.setattr(personal_data, "ROWS_A_BATCH", 5)
    async with till.database.write(SERVER) as tx:
        await tx.run(
            "CREATE TABLE tabs (note TEXT, server_id BIGINT, player BIGINT, "
            "FOREIGN KEY (server_id, player) REFERENCES players (server_id, number))"
        )
        await tx.run_many("INSERT INTO tabs VALUES (?, ?, 1)", [(None, SERVER), ("x", SERVER)] * 9)
    await personal_data.note_removed(till.context, SERVER)
    assert await size_after(till, 30 * DAY) == 0
