import pytest

from rules import daily
from rules.games.coach import coach_of
from storage.daily import attempts, days
from tests.cogs.cups.knockout import Knockout
from tests.cogs.pools.punting import enter, let_it_stand, opened

pytestmark = pytest.mark.usefixtures("mod")


async def test_a_result_announces_a_badge_and_stats_shows_the_rest(pub):
    await pub.game("shut-the-box", pub.ann, pub.bob, pace="quick", ties="playoff")
    table = await pub.finish(pub.ann, pub.bob)
    (line,) = (line for line in table.text.splitlines() if "New badge" in line)
    winner, loser = (pub.ann, pub.bob) if "Ann wins" in table.text else (pub.bob, pub.ann)
    assert f"for {winner.name}: 🍺\N{NO-BREAK SPACE}**First Pint**" in line
    won, lost = [(await pub.slash(user, "stats")).text for user in (winner, loser)]
    needs = "**First Pint**: Win a game against another person."
    assert "🍺" in won and needs not in won and needs in lost

    async with pub.database.write(pub.server) as tx:
        await tx.run("DELETE FROM badges")
        await tx.run("INSERT INTO badge_backlog VALUES (?, 0, 1, 0)", pub.server)
    await pub.wait()
    assert needs not in (await pub.slash(winner, "stats")).text
    assert not (await pub.bot.landlord.look(pub.server, 1)).new_badges


async def test_a_perfect_daily(pub):
    board = await pub.slash(pub.ann, "play daily")
    while "🏁" not in board.text:
        async with pub.database.read() as tx:
            run = (await attempts.load(tx, pub.server, 1)).run(await days.latest(tx, pub.server))
        best = str(coach_of(daily.TERMS.game).advise(run.match.position, 0).choices[0].move)
        first_moves = {b.custom_id.split(":")[-1].split(",")[0]: b for b in board.buttons}
        await pub.press(pub.ann, board, first_moves[best].label)
    assert "Perfect Pour" in board.text and "Happy Hour" not in board.text


async def test_a_pool_at_long_odds(pub):
    pool = await opened(pub, pub.dee)
    await enter(pub, pub.ann, "Yes", 10)
    await enter(pub, pub.bob, "No", 40)
    await pub.slash(pub.dee, "pool close")
    await pub.slash(pub.dee, "pool settle", outcome="Yes")
    await let_it_stand(pub)
    await pub.wait(5)
    assert "New badge for Ann: 🐎" in pool.text


async def test_a_cup(pub):
    knockout = await Knockout(pub).start(3)
    await knockout.finish()
    assert "Silver Tankard" in knockout.message.text
