"""Where cups meet pools, moderators and the other games."""

import pytest

from bot.contests.timers import MOST_FAULTS
from rules.cups import Phase, Why
from rules.games import GAMES
from storage.due.live_messages import Key
from tests.cogs.pools.punting import enter, opened


async def backed_by(pub, knockout, punter):
    """A cup of three that has started, and a pool on it in which `punter` backs Ann."""
    await knockout.open(3, ante=10)
    await opened(pub, pub.dee, on="cup")
    await enter(pub, punter, "Ann", 20)
    await enter(pub, pub.dee, "Bob", 20)
    await pub.press(pub.ann, knockout.message, "Start")
    await pub.wait()


async def refusals(pub, mod, thread, player):
    """Every way in which a moderator can change how a match ends."""
    return [
        (await pub.slash(mod, "admin call-off", thread)).text,
        (await pub.slash(mod, "admin remove", thread, player=player)).text,
        (await pub.slash(mod, "admin bar", player=player)).text,
        (await pub.slash(mod, "cup cancel", thread)).text,
    ]


async def test_a_moderator_in_a_pool_on_a_cup_cannot_decide_the_cup(pub, knockout, mod):
    await backed_by(pub, knockout, mod)
    ((thread, *pair),) = await knockout.tables()
    await knockout.sit(thread, *pair)
    for answer in await refusals(pub, mod, thread, pair[0]):
        assert "You have a stake in pool 1" in answer


async def test_nor_can_one_who_has_entered_it_even_for_nothing(pub, knockout, mod):
    await knockout.open(3)
    knockout.players.append(mod)
    await pub.press(mod, knockout.message, "Join")
    await pub.press(pub.ann, knockout.message, "Start")
    await pub.wait()
    ((thread, *pair),) = [table for table in await knockout.tables() if mod not in table]
    await knockout.sit(thread, *pair)
    *at_the_table, cancelling = await refusals(pub, mod, thread, pair[0])
    assert all("You have entered cup 1" in answer for answer in at_the_table)
    assert "a moderator with no stake" in cancelling


async def test_nor_cancel_it_to_take_back_a_side_bet(pub, knockout, mod):
    await knockout.start(3)
    ((thread, keen, _),) = await knockout.tables()
    await knockout.sit(thread, keen)
    await pub.slash(mod, "bet", thread, player=keen, amount=5)
    assert "a bet at game 1" in (await pub.slash(mod, "cup cancel")).text


async def test_the_moderators_role_can_cancel_a_cup_and_that_is_logged(pub, knockout, mod):
    pub.dee.roles.append(stewards := pub.world.role("Stewards"))
    await pub.slash(mod, "admin settings", moderator_role=stewards)
    await knockout.start(3, ante=10)
    await pub.slash(pub.dee, "cup cancel")
    assert (await knockout.cup()).why is Why.MODERATOR
    assert "cancelled cup 1" in (await pub.slash(mod, "admin log")).text


@pytest.mark.parametrize("game", sorted(set(GAMES) - {"shut-the-box"}))
async def test_a_cup_of_any_game_outlasts_a_bar_and_a_leaver(pub, knockout, mod, game):
    await knockout.start(3, f"cup open {game}", ante=10)
    ((thread, *pair),) = await knockout.tables()
    await knockout.play(thread, *pair, moves=1)
    await pub.slash(mod, "admin bar", player=pair[0])
    await pub.wait()
    await knockout.resign(*(await knockout.tables())[0])
    assert (await knockout.cup()).phase is Phase.SETTLED


@pytest.mark.rough
async def test_a_cup_that_fails_to_be_drawn_still_starts(pub, knockout, monkeypatch):
    await knockout.open(3, starts="10m")
    monkeypatch.setattr("cogs.cups.painter.public_screen", lambda *_, **__: 1 / 0)
    await pub.bot.redraws.ask_for(Key("cups", pub.server, 1))
    await pub.wait(601)
    assert await knockout.tables()


@pytest.mark.rough
async def test_a_damaged_cup_that_is_over_is_not_redrawn_for_ever(pub, knockout):
    await knockout.open(3)
    await pub.slash(pub.ann, "cup cancel")
    await pub.wait()
    async with pub.database.write(pub.server) as tx:
        state = await tx.value("SELECT state FROM cups")
        await tx.run("UPDATE cups SET state = '{}', redraw_at = ?", pub.now)
    for _ in range(MOST_FAULTS):
        await pub.wait(300)
    async with pub.database.write(pub.server) as tx:
        assert await tx.value("SELECT redraw_at FROM cups") is None
        await tx.run("UPDATE cups SET state = ?", state)
