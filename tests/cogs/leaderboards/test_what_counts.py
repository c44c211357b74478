"""What counts, as players and moderators meet it."""

import pytest

from bot import audit
from cogs.table.screens.counting import why_not_counted
from rules.games.coach import all_at_once
from rules.record import check, record_of
from rules.table import actions
from rules.table.steps import steps_in_parts
from storage import players
from storage.leaderboards import Board, Measure, hiding, profile
from storage.table import house_stakes, tables
from storage.trophies import reigns
from tests.acting import labels
from tests.storage.leaderboards.regulars import BOX, HOUR

DAY = 24 * HOUR


@pytest.fixture(autouse=True)
async def audited(pub):
    yield
    assert await audit.problems(pub.database) == []


def day_old(pub, name):
    user = pub.world.user(name)
    del pub.world.users[user.id]
    user.id = int((pub.now - DAY - 1_420_070_400) * 1000) << 22 | len(pub.world.users)
    pub.world.users[user.id] = user
    return user


async def erase(pub, user):
    await pub.press(user, await pub.slash(user, "me erase"), "Erase my data")


async def average(regulars, player=1):
    averages = (await regulars.read(profile.load, player)).averages
    return [(each.standing.total, each.standing.turns) for each in averages]


async def test_a_walkover_says_so_and_does_not_win_the_box(pub, regulars):
    await pub.game(BOX, pub.ann, pub.bob, for_the_box=True)
    await pub.slash(pub.bob, "table leave")
    assert "A walkover is no win" in pub.table().text
    assert await regulars.read(reigns.holder, pub.now) is None


async def test_a_result_says_when_the_league_has_had_enough_or_an_account_is_new(pub, regulars):
    lines = [why_not_counted(await regulars.beat(1, 2)) for _ in range(4)]
    assert lines[:3] == [None] * 3 and lines[3].startswith("No League points: this week")
    sitting = await regulars.beat(1, await regulars.newcomer(days_old=1))
    regulars.now += 30 * DAY
    stored = await regulars.read(tables.load, sitting.number)
    assert (
        why_not_counted(stored) == "No League points and no rating, because a new account played."
    )


@pytest.mark.parametrize("how", ["leaves", "lapses", "takes a hint"])
@pytest.mark.parametrize("computers", [0, 1])
async def test_a_lone_game_is_scored_as_it_stands(pub, regulars, how, computers):
    sitting = await regulars.start(BOX, 1, computers=computers)
    while sitting.table.game_on.thrown[0] < 4:
        sitting = await regulars.play_on(sitting, 1)
    position = sitting.table.game_on.position
    assert 0 in position.due and (standing := sum(position.current(0).open)) < 45
    if how == "takes a hint":
        sitting = await regulars.play_on(await regulars.act(sitting, actions.TakeHint(1)))
        assert sitting.table.game_on.position.tally(0).score < standing
    elif how == "leaves":
        sitting = await regulars.forfeit(sitting, 1)
    else:
        regulars.now += DAY
        sitting = await regulars.act(sitting, actions.TimeUp())
    assert await average(regulars) == [(standing, 1)]
    steps = all_at_once(
        steps_in_parts(await regulars.read(tables.ROWS.log, sitting.number), sitting.dice)
    )
    check(record_of(sitting.table, steps, sitting.dice.secret))


async def test_before_the_first_roll_leaving_or_a_hint_scores_nothing(regulars):
    assert (await regulars.forfeit(await regulars.start(BOX, 1), 1)).table.result is None
    await regulars.play_on(await regulars.act(await regulars.start(BOX, 1), actions.TakeHint(1)))
    assert await average(regulars) == []


async def test_the_first_hint_warns_before_it_ends_the_scoring(pub):
    await pub.prefer(pub.ann, finished=(BOX,))
    table = await pub.game(BOX, pub.ann)
    while "Hint" not in labels(table):
        table = await pub.finish(pub.ann, moves=1)
    warning = await pub.press(pub.ann, table, "Hint")
    assert "scored as it stands" in warning.text
    assert not (await pub.bot.landlord.look_in(pub.server, pub.here.id)).table.hinted
    assert "Best:" in (await pub.press(pub.ann, warning, "Take the hint")).text
    assert "Best:" in (await pub.press(pub.ann, pub.table(), "Hint")).text
    assert "scored up to the first hint" in (await pub.finish(pub.ann)).text


async def test_a_bar_or_a_departure_hides_a_player_until_it_ends(pub, mod, regulars):
    await regulars.beat(1, 2)

    async def listed():
        return 1 in await regulars.figures(Board(Measure.WINS))

    await pub.slash(mod, "admin bar", player=pub.ann)
    assert not await listed()
    await pub.slash(mod, "admin unbar", player=pub.ann)
    assert await listed()
    await regulars.write(hiding.note_departed, pub.ann.id, pub.now)
    await pub.slash(pub.bob, "give", player=pub.ann, amount=1)
    assert not await listed()
    await pub.slash(pub.ann, "help")
    assert await listed()


async def test_a_new_account_stakes_only_so_much_a_day_whatever_it_erases(pub, mod):
    new = day_old(pub, "Nia")
    await pub.slash(mod, "admin settings", new_account_stake=50)
    assert "may stake 50 tokens" in (await pub.slash(new, f"play {BOX}", ante=51)).text
    table = await pub.lobby(BOX, pub.ann, new, ante=40)
    await pub.press(new, table, "Leave")
    await pub.press(new, table, "Join")
    await pub.press(pub.ann, table, "Start")
    await pub.finish(pub.ann, new)
    await erase(pub, new)
    await pub.slash(mod, "admin grant", player=new, amount=100, reason="back")
    assert "you have 10 tokens" in (await pub.slash(new, f"play {BOX}", ante=11)).text
    await pub.wait(DAY)
    assert "may stake" in (await pub.slash(new, f"play {BOX}", ante=51)).text
    await pub.slash(mod, "admin settings", no_new_account_stake=True)
    assert "may stake" not in (await pub.slash(new, f"play {BOX}", ante=51)).text


async def test_erasing_does_not_reset_the_house_cap(pub, regulars):
    sitting = await regulars.game(BOX, 1)
    async with pub.database.write(pub.server) as tx:
        await tx.run(
            "INSERT INTO house_stakes (server_id, table_number, player, lost, at) "
            "VALUES (?, ?, 1, 80, ?)",
            *(pub.server, sitting.number, pub.now),
        )
    for _ in range(2):
        await erase(pub, pub.ann)
        back = await regulars.write(players.enrol, pub.ann.id, "Ann", pub.now)
        assert await regulars.read(house_stakes.lost_to, back.number, pub.now + DAY - 1) == 80
    assert await regulars.read(house_stakes.lost_to, back.number, pub.now + 2 * DAY) == 0


async def test_suspects_shows_the_figures(pub, mod, regulars):
    assert "nobody's wins" in (await pub.slash(mod, "admin suspects")).text
    for _ in range(5):
        await regulars.beat(1, 2, ante=10)
        await regulars.beat(3, 1)
    await regulars.beat(1, 3)
    await regulars.beat(3, 4)
    await regulars.beat(4, 3)
    shown = await pub.slash(mod, "admin suspects")
    assert f"1 such account: <@{pub.bob.id}>" in shown.text and "Cid" not in shown.text
    assert "Wins: 5 of 6 were over them" in shown.text and "50 of 50 tokens" in shown.text


async def test_gifts_from_an_account_that_never_plays_are_shown(pub, mod):
    await pub.slash(pub.bob, "give", player=pub.ann, amount=500)
    assert "500 of 500 tokens came from them" in (await pub.slash(mod, "admin suspects")).text
