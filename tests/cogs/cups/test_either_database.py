from bot import audit
from tests.cogs.cups.knockout import Knockout
from tests.pub import open_pub


async def test_a_cup_is_played_and_kept_in_either_database(database_url, monkeypatch):
    async with open_pub(database_url, monkeypatch) as pub:
        knockout = await Knockout(pub).start(3, ante=10)
        await knockout.resign(*(await knockout.tables())[0])
        await knockout.finish()
        assert "1 entered" in (await pub.slash(pub.ann, "stats")).text
        history = await pub.slash(pub.ann, "history", player=pub.ann)
        assert "3 players" in (await pub.press(pub.ann, history, "Past cups")).text
        assert await audit.problems(pub.database) == []
