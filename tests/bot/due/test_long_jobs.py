"""A job of many batches queues again after each, so that it cannot keep its place in a lane."""

import pytest

from bot.daily import playing
from bot.me import personal_data
from bot.visitor import Place, Visitor
from storage.daily import days, endings
from storage.due import Shards, overdue
from storage.trophies.badges import backlog
from tests.storage.leaderboards.regulars import HOUR, SERVER, Regulars


async def looking_for_badges(pub):
    async with pub.database.write(SERVER) as tx:
        columns = "server_id, done, last_serial, due_at"
        await tx.run(f"INSERT INTO badge_backlog ({columns}) VALUES (?, 0, 25000, 0)", SERVER)
    await pub.write(backlog.take_some, pub.now)
    return backlog.DUE


async def closing_a_day(pub):
    for n in (1, 2, 3):
        await playing.start(pub.context, Visitor(n, f"Player {n}", Place(SERVER, 1), n))
    pub.now += 13 * HOUR
    await pub.write(endings.attend, 1, pub.now)
    return days.TO_CLOSE


async def purging(pub):
    await personal_data.note_removed(pub.context, SERVER)
    pub.now += personal_data.KEPT_AFTER_REMOVAL + HOUR
    await personal_data.purge_some(pub.context, SERVER)
    return personal_data.TO_PURGE


@pytest.mark.parametrize("job", [looking_for_badges, closing_a_day, purging])
async def test_the_rest_of_a_job_is_due_now_and_no_earlier(database, monkeypatch, job):
    monkeypatch.setattr(endings, "LAPSES_A_BATCH", 1)
    monkeypatch.setattr(personal_data, "ROWS_A_BATCH", 1)
    pub = await Regulars(database).enrol(3)
    rows = await job(pub)
    async with database.read() as tx:
        assert await overdue(tx, [rows], Shards(), pub.now, 1)
        assert not await overdue(tx, [rows], Shards(), pub.now - 1, 1)
