"""Deadlines, nudges and expiry, by a clock that the test moves."""

from functools import partial

import pytest

from tests.acting import is_over, labels, make_move, whose_turn
from tests.pub import NOON
from tests.wire import Perm

MINUTE, DAY = 60, 86_400


async def duel(pub, game="shut-the-box", **options):
    """The table, whoever is due, and the other."""
    table = await pub.game(game, pub.ann, pub.bob, ante=10, **options)
    due = whose_turn(table, [pub.ann, pub.bob])
    return table, due, pub.bob if due is pub.ann else pub.ann


async def test_a_nudge_pings_the_one_who_is_due_once_a_turn(pub):
    old, due, _ = await duel(pub)
    await pub.wait(19)
    assert not old.deleted
    await pub.wait(1)
    (new,) = pub.here.history()
    assert old.deleted and new.pings == {due.mention}
    await pub.wait(40)
    await pub.press(due, new, "Roll")
    await pub.wait(40)
    assert pub.here.history() == [new]


async def test_a_nudge_tells_a_phone_whose_turn_it_is_and_at_what(pub):
    _, due, _ = await duel(pub, "cant-stop")
    await pub.wait(20)
    assert pub.table().notification == f"{due.mention}, it is your turn at Can't Stop."
    assert not pub.table().content and "Roll" in labels(pub.table())


@pytest.mark.rough
@pytest.mark.parametrize("first", ["the press is stored", "the nudge is stored", "it is posted"])
async def test_a_press_on_the_old_copy_counts_while_a_nudge_reposts(pub, monkeypatch, first):
    old, due, _ = await duel(pub)
    roll, painter = old.buttons[0].custom_id, pub.painter
    answer, nudge, delete = painter.answer, painter.nudge, painter.messenger.delete

    async def nudge_then_answer(interaction, sitting):
        # The nudge was stored first, but its repost slips in between the press and its answer.
        await painter.repost(sitting)
        await answer(interaction, sitting)

    async def press_then(go_on, *arguments):
        await pub.world.press(due, old, roll)
        await go_on(*arguments)

    if first == "the press is stored":
        monkeypatch.setattr(painter, "answer", nudge_then_answer)
        await pub.world.press(due, old, roll)
    elif first == "the nudge is stored":
        monkeypatch.setattr(painter, "nudge", partial(press_then, nudge))
    else:
        monkeypatch.setattr(painter.messenger, "delete", partial(press_then, delete))
    await pub.wait(20)
    await pub.idle()
    (table,) = pub.here.history()
    assert "rolled" in table.text and (table is old) == (first == "the nudge is stored")


async def test_each_turn_has_its_own_nudge(pub):
    table, first, second = await duel(pub)
    while whose_turn(table, [first]):
        await make_move(pub.world, first, table)
    await pub.wait(20)
    assert pub.table().pings == {second.mention}


async def test_pings_can_be_turned_off(pub):
    for user in (pub.ann, pub.bob):
        await pub.prefer(user, pings=False)
    old, _, _ = await duel(pub)
    await pub.wait(20)
    assert old.deleted and not pub.table().pings


@pytest.mark.parametrize("timer", [30, 2 * DAY])
async def test_a_timeout_scores_the_open_tiles(pub, timer):
    table, late, other = await duel(pub, timer=timer)
    assert f"<t:{int(NOON) + timer}:R>" in table.text
    await pub.wait(timer - 1)
    assert whose_turn(pub.table(), [late])
    pub.world.age_tokens(20 * MINUTE)
    await pub.wait(1)
    assert whose_turn(pub.table(), [other]) and f"{late.name} · **45**" in pub.table().text


async def test_two_timeouts_in_a_row_forfeit(pub):
    _, late, other = await duel(pub, "cant-stop")
    await pub.wait(120)
    while whose_turn(pub.table(), [other]):
        await make_move(pub.world, other, pub.table())
    await pub.wait(120)
    assert f"{other.name} wins" in pub.table().text and "forfeited" in pub.table().text
    assert (await pub.wallet(late), await pub.wallet(other)) == (490, 510)


async def test_a_game_that_nobody_plays_is_called_off(pub):
    await duel(pub)
    for _ in "12":
        await pub.wait(120)
    assert "before anybody had played" in pub.table().text
    assert await pub.wallet(pub.ann) == await pub.wallet(pub.bob) == 500


async def test_a_move_in_the_last_second_beats_the_timer(pub):
    _, due, _ = await duel(pub)
    await pub.wait(119)
    await pub.press(due, pub.table(), "Roll")
    await pub.wait(2)
    assert whose_turn(pub.table(), [due]) and f"<t:{int(NOON) + 239}:R>" in pub.table().text


async def test_a_lobby_expires_after_its_last_newcomer(pub):
    table = await pub.lobby("cant-stop", pub.ann, ante=10)
    await pub.wait(10 * MINUTE)
    await pub.press(pub.bob, table, "Join")
    await pub.wait((12 * 60 - 1) * MINUTE)
    for label in ("Leave", "Join"):
        await pub.press(pub.bob, table, label)
    await pub.wait(MINUTE)
    assert "expired" in table.text
    assert await pub.wallet(pub.ann) == await pub.wallet(pub.bob) == 500


async def test_a_solo_game_has_no_clock_until_an_idle_day(pub):
    table = await pub.game("shut-the-box", pub.ann)
    await pub.wait(DAY - 1)
    assert (
        labels(table) == ["Roll", "How to play", "Resign"]
        and "<t:" not in table.text
        and not table.deleted
    )
    await pub.wait(1)
    assert "unscored" in table.text


async def test_an_idle_solo_game_gives_way(pub):
    table = await pub.game("shut-the-box", pub.ann)
    await pub.wait(15 * MINUTE - 1)
    assert "busy" in (await pub.lobby("cant-stop", pub.bob)).text
    await pub.wait(1)
    assert "Bob (host)" in (await pub.lobby("cant-stop", pub.bob)).text
    await pub.wait(5)
    assert "unscored" in table.text


async def test_time_down_is_charged_to_nobody(pub):
    table, due, other = await duel(pub)
    await pub.press(due, table, "Roll")
    await pub.wait(100)
    before, edits = table.text, table.edits
    await pub.restart(down_for=10 * MINUTE)
    await pub.wait(19)
    assert (table.text, table.edits) == (before, edits)
    await pub.wait(1)
    assert whose_turn(table, [due]) and f"<t:{int(pub.now) + 30}:R>" in table.text
    await pub.wait(30)
    assert whose_turn(table, [other])


async def test_an_early_outage_leaves_a_scheduled_night_on_time(pub):
    moderator = pub.world.user("Mod", Perm.MANAGE_GUILD)
    await pub.slash(moderator, "night schedule", day="today", time="12:30")
    await pub.wait()
    for user in (pub.ann, pub.bob):
        await pub.press(user, pub.table(), "Join")
    await pub.restart(down_for=5 * MINUTE)
    for seconds in (0, 24 * MINUTE, MINUTE):
        await pub.wait(seconds)
    assert labels(pub.table()) == ["My board", "How to play", "Resign"]


async def test_the_old_buttons_carry_on_after_a_restart(pub):
    table, due, other = await duel(pub)
    await pub.press(due, table, "Roll")
    await pub.restart(down_for=3 * DAY)
    await pub.wait()
    assert is_over(await pub.finish(due, other)) and "**45**" not in table.text
