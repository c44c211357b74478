"""The statements behind roles, seasons and the box, on each engine."""

from datetime import date

from bot.trophies import prize_roles
from rules.tokens import wallet
from storage import due, ledger, roles, seasons
from storage.due import Shards
from storage.leaderboards import roll_calls
from storage.roles import Grant, Use
from storage.seasons import plans
from storage.seasons.plans import Every, Plan
from storage.trophies import box_challenges, reigns
from storage.trophies.box_challenges import Challenge
from tests.storage.leaderboards.regulars import Regulars

SOURCES = [reigns.DUE, box_challenges.DUE, roles.DUE, roll_calls.DUE, plans.DUE]


async def test_each_kind_of_row_falls_due_and_is_dealt_with(database):
    regulars = await Regulars(database).enrol(2)
    await regulars.write(roles.set_use, 99, Use.CHAMPION)
    await regulars.write(plans.save, Plan(Every.WEEK, 1, 7, date(2027, 1, 17)), regulars.now)
    await regulars.beat(1, 2, **{"for-the-box": True})
    await regulars.write(box_challenges.add, Challenge(2, 1, regulars.now))
    assert await regulars.read(roll_calls.prominent, regulars.now) == [1, 2]
    later = regulars.now + reigns.HELD_FOR
    async with database.read() as tx:
        found = await due.overdue(tx, SOURCES, Shards(), later, 10)
    assert {row.rows for row in found} == set(SOURCES)

    await regulars.write(seasons.end, later)
    await regulars.write(reigns.lapse, 1, later)
    await regulars.write(prize_roles.review, later)
    assert await regulars.read(ledger.balance, wallet(1)) == 507
    assert await regulars.read(box_challenges.standing) == {}
    assert list(await regulars.read(roles.grants, Use.CHAMPION)) == [Grant(1, 99, Use.CHAMPION)]
