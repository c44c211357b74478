from bot import audit
from bot.daily import playing
from bot.visitor import Place, Visitor
from storage import servers
from storage.daily import attempts, days, endings
from storage.me import personal
from tests.storage.leaderboards.regulars import HOUR, SERVER, Regulars


class InLine:
    async def ask(self, function, *arguments, server):
        return function(*arguments)


async def test_a_day_from_its_first_roll_to_its_close_on_each_engine(database):
    pub = await Regulars(database).enrol(2)
    one, two = (Visitor(n, f"Player {n}", Place(SERVER, 1), n) for n in (1, 2))
    await playing.start(pub.context, two)
    await pub.write(endings.reseal, 1, b"a new secret")
    own = await playing.start(pub.context, one)
    while own.attempt.total is None:
        seen = own.attempt.number, len(own.attempt.log)
        own = await playing.move(pub.context, InLine(), one, *seen, own.presses[0])
    assert own.place == (1, 1) and not await pub.read(attempts.past_days, 1, 0, 5)

    await pub.write(endings.attend, 1, pub.now + 12 * HOUR)
    best = await pub.read(attempts.best_of, 1, 5)
    assert [(each.player, each.total) for each in best] == [(1, own.attempt.total), (2, 135)]
    async with database.read() as tx:
        ((exported,),) = [page async for page in personal.lists(tx, SERVER, 1)["daily_attempts"]]
    assert exported["moves"] == own.attempt.log
    assert await audit.problems(database) == []


async def test_a_crowded_day_closes_a_batch_at_a_time(database, monkeypatch):
    monkeypatch.setattr(endings, "LAPSES_A_BATCH", 2)
    pub = await Regulars(database).enrol(3)
    for n in (1, 2, 3):
        await playing.start(pub.context, Visitor(n, f"Player {n}", Place(SERVER, 1), n))
    for left in (1, 0):
        await pub.write(endings.attend, 1, pub.now + 12 * HOUR)
        assert len(await pub.read(attempts.unfinished, 1)) == left
        assert (await pub.read(days.load, 1)).closed == (not left)
        assert await audit.problems(database) == []


async def test_a_day_that_has_begun_to_close_is_not_lengthened(database, monkeypatch):
    monkeypatch.setattr(endings, "LAPSES_A_BATCH", 2)
    pub = await Regulars(database).enrol(3)
    for n in (1, 2, 3):
        await playing.start(pub.context, Visitor(n, f"Player {n}", Place(SERVER, 1), n))
    await pub.write(endings.attend, 1, pub.now + 12 * HOUR)
    await pub.write(servers.save_settings, servers.ServerSettings(time_zone="America/New_York"))
    await pub.write(endings.attend, 1, pub.now + 12 * HOUR)
    assert (await pub.read(days.load, 1)).closed
