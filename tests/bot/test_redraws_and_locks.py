"""Saving what was shown takes no server's turn, so it must not deadlock with one who has it."""

import asyncio

import pytest

from storage.live_messages import Key, Shown
from tests.pub import open_pub

WAITING = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
TOUCH = "UPDATE tables SET owed = 0 WHERE number = ?"


async def three_shown_and_unsaved(pub):
    for host in (pub.ann, pub.bob, pub.cid):
        await pub.lobby("shut-the-box", host, channel=pub.world.channel())
    await pub.wait()
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE tables SET unseen_since = ?, message_id = 7", pub.now)
    for number in (1, 2, 3):
        pub.bot.redraws.note_shown("tables", Shown(pub.server, number, 7, 99, pub.now))


async def saving_against(pub, tx):
    saving = asyncio.create_task(pub.bot.redraws.save())
    while not (saving.done() or await tx.value(WAITING)):
        await asyncio.sleep(0.01)
    return saving


async def behind(pub):
    async with pub.database.read() as tx:
        return [n for (n,) in await tx.rows("SELECT number FROM tables WHERE unseen_since > 0")]


@pytest.mark.parametrize(("first", "then"), [([3], [1, 2]), ([2, 3], [1]), ([1, 3], [2])])
async def test_a_writer_may_take_its_rows_in_any_order(postgres_url, monkeypatch, first, then):
    async with open_pub(postgres_url, monkeypatch) as pub:
        await three_shown_and_unsaved(pub)
        async with pub.database.write(pub.server) as tx:
            for number in first:
                await tx.run(TOUCH, number)
            saving = await saving_against(pub, tx)
            for number in then:
                await tx.run(TOUCH, number)
        await saving
        assert await behind(pub) == []


async def test_a_note_that_had_to_wait_does_not_undo_a_later_redraw(postgres_url, monkeypatch):
    async with open_pub(postgres_url, monkeypatch) as pub:
        await three_shown_and_unsaved(pub)
        async with pub.database.write(pub.server) as tx:
            await tx.run(TOUCH, 2)
            await tx.run(TOUCH, 3)
            saving = await saving_against(pub, tx)
            asking = asyncio.create_task(pub.bot.redraws.ask_for(Key("tables", pub.server, 3)))
            await asyncio.sleep(0)
        await asyncio.gather(saving, asking)
        assert await behind(pub) == [3]


async def test_a_note_of_a_row_that_has_gone_holds_up_no_other(database_url, monkeypatch):
    async with open_pub(database_url, monkeypatch) as pub:
        await three_shown_and_unsaved(pub)
        pub.bot.redraws.note_shown("tables", Shown(pub.server, 0, 7, 99, pub.now))
        await pub.bot.redraws.save()
        assert await behind(pub) == []
