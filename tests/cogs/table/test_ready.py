"""Nobody is beaten while away: a table waits for its players to press Ready."""

import pytest

from tests.acting import labels
from tests.cogs.cups.knockout import Knockout
from tests.wire import Fault

BOX = "shut-the-box"
AWAY, WAIT = 181, 300

pytestmark = pytest.mark.usefixtures("mod")  # which audits the books afterwards


def pings(pub, user, channel=None, saying="Ready"):
    shown = (channel or pub.here).history()
    return [m for m in shown if user.mention in m.pings and saying in m.notification]


def has_started(table):
    return "Resign" in labels(table)


async def wallets(pub, *users):
    return [await pub.wallet(user) for user in users]


async def waiting_for(pub, *guests, **options):
    """Ann has pressed Start, and they have all looked away."""
    table = await pub.lobby(BOX, pub.ann, *guests, **{"ante": 50} | options)
    await pub.wait(AWAY)
    await pub.press(pub.ann, table, "Start")
    return table


async def challenger_away(pub, **options):
    table = await pub.lobby(BOX, pub.ann, against=pub.bob, **{"ante": 50} | options)
    await pub.wait(14 * 60)
    await pub.press(pub.bob, table, "Join")
    return table


# Start


async def test_it_starts_when_the_last_of_those_who_were_away_presses_ready(pub):
    await pub.prefer(pub.cid, pings=False)
    table = await waiting_for(pub, pub.bob, pub.cid)
    (ping,) = pings(pub, pub.bob)
    assert pings(pub, pub.cid) == [ping] and not pings(pub, pub.ann)
    assert "Waiting for **Bob** and **Cid**" in table.text and "Start" not in labels(table)
    assert "not sitting" in (await pub.press(pub.dee, table, "Ready")).text
    for user in pub.ann, pub.bob, pub.bob:
        await pub.press(user, table, "Ready")
    assert "Waiting for **Cid**" in table.text
    await pub.restart()
    await pub.press(pub.cid, table, "Ready")
    assert has_started(table) and "Pot **150**" in table.text


async def test_whoever_does_not_answer_is_unseated_and_refunded(pub):
    table = await waiting_for(pub, pub.bob, pub.cid)
    await pub.slash(pub.dee, "bet", player=pub.bob, amount=7)
    await pub.slash(pub.ann, "bet", player=pub.ann, amount=5)
    await pub.press(pub.cid, table, "Ready")
    await pub.wait(WAIT - 1)
    assert "Ready" in labels(table)
    await pub.wait(1)
    assert "Start" in labels(table) and "Bob" not in table.text
    assert await wallets(pub, pub.ann, pub.bob, pub.cid, pub.dee) == [445, 500, 450, 500]
    assert pings(pub, pub.dee, saying="refunded")
    await pub.wait(800)
    await pub.press(pub.bob, table, "Join")
    assert "3 of 8 seats" in table.text


async def test_whoever_has_gone_in_the_meantime_is_asked_in_turn(pub):
    table = await waiting_for(pub, pub.bob)
    await pub.wait(WAIT - 10)
    await pub.press(pub.bob, table, "Ready")
    assert "Waiting for **Ann**" in table.text and len(pings(pub, pub.ann)) == 1
    await pub.wait(170)
    await pub.press(pub.ann, table, "Ready")
    assert has_started(table)


@pytest.mark.parametrize("sign", ["Options", "Start", "Join", "table show", "Rejoin"])
async def test_any_press_or_command_at_the_table_shows_that_a_player_is_there(pub, sign):
    table = await pub.lobby(BOX, pub.ann, pub.bob)
    await pub.wait(100)
    if sign == "Rejoin":
        await pub.press(pub.bob, table, "Leave")
        await pub.press(pub.bob, table, "Join")
        await pub.restart()
    elif sign == "table show":
        table = await pub.slash(pub.bob, sign)
    else:
        await pub.press(pub.bob, table, sign)
    await pub.wait(179)
    await pub.press(pub.ann, table, "Start")
    assert has_started(table)


async def test_playing_in_another_channel_is_not_being_there(pub):
    table = await pub.lobby(BOX, pub.ann, pub.bob)
    await pub.wait(AWAY)
    await pub.game(BOX, pub.bob, channel=pub.world.channel())
    await pub.press(pub.ann, table, "Start")
    assert "Ready" in labels(table)


async def test_slow_games_and_games_with_one_person_never_ask(pub):
    slow = await pub.lobby(BOX, pub.ann, pub.bob, timer=3_600)
    solo = await pub.lobby(BOX, pub.ann, channel=pub.world.channel())
    computers = await pub.lobby(BOX, pub.ann, channel=pub.world.channel())
    await pub.press(pub.ann, computers, "Add computer")
    await pub.wait(600)
    for table in slow, solo, computers:
        await pub.press(pub.ann, table, "Start")
        assert has_started(table)


async def test_a_pest_cannot_ping_again_or_put_the_deadline_off(pub):
    table = await pub.lobby(BOX, pub.bob, pub.cid)
    await pub.wait(AWAY)
    start = next(button.custom_id for button in table.buttons if button.label == "Start")
    for _ in range(3):
        await pub.world.press(pub.cid, table, start)
        await pub.wait(WAIT / 3 - 1)
        for label in "Leave", "Join":
            await pub.press(pub.cid, table, label)
    assert len(pings(pub, pub.bob)) == 1
    await pub.wait(3)
    assert "Cid (host)" in table.text and "Bob" not in table.text


async def test_a_latecomer_may_join_the_wait_but_the_terms_stay(pub):
    table = await waiting_for(pub, pub.bob)
    await pub.press(pub.cid, table, "Join")
    assert "no longer be changed" in (await pub.press(pub.ann, table, "Options")).text
    assert "Waiting for **Bob**" in table.text
    await pub.press(pub.bob, table, "Ready")
    assert "Pot **150**" in table.text and has_started(table)


@pytest.mark.parametrize("how", ["Bob leaves", "Bob is removed", "Ann leaves"])
async def test_a_wait_never_ends_in_a_game_alone(pub, how):
    table = await waiting_for(pub, pub.bob)
    if how == "Bob is removed":
        await pub.option(pub.ann, table, "Bob")
    elif how == "Bob leaves":
        await pub.press(pub.bob, table, "Leave")
    else:
        await pub.press(pub.ann, table, "Leave")
        await pub.press(pub.bob, table, "Ready")
    await pub.wait(WAIT)
    assert "Start" in labels(table) and "1 of 8 seats" in table.text


async def test_a_rematch_asks_too(pub):
    old = await pub.game(BOX, pub.ann, pub.bob)
    await pub.slash(pub.bob, "table leave")
    table = await pub.press(pub.ann, old, "Rematch")
    await pub.wait(AWAY)
    await pub.press(pub.bob, old, "Rematch")
    await pub.wait(120)
    await pub.press(pub.bob, table, "Start")
    assert "Waiting for **Ann**" in table.text


async def test_games_lists_a_table_that_waits_for_me(pub):
    await waiting_for(pub, pub.bob)
    listed = (await pub.slash(pub.bob, "games")).text
    assert "Waiting for you" in listed and "press **Ready**" in listed
    assert "Waiting for you" not in (await pub.slash(pub.ann, "games")).text


async def test_a_button_that_names_no_ante_stakes_none(pub, mod):
    await pub.slash(mod, "admin house-rules shut-the-box", ante=50, tiles=12)
    table = await pub.press(pub.ann, await pub.slash(pub.ann, "help"), "Play a friend")
    assert "no ante" in table.text and "12" in table.text and await pub.wallet(pub.ann) == 500


# Faults


async def test_an_outage_is_given_back_to_the_wait(pub):
    table = await waiting_for(pub, pub.bob)
    await pub.wait(100)
    await pub.restart(down_for=3_600)
    await pub.wait(WAIT - 101)
    assert "Ready" in labels(table) and len(pings(pub, pub.bob)) == 1
    for seconds in 1, 30:  # the new deadline is shown with fair warning
        await pub.wait(seconds)
    assert "Bob" not in table.text


@pytest.mark.rough
async def test_a_ping_that_is_late_still_leaves_the_whole_wait(pub):
    pub.world.inject(Fault("POST /channels/*/messages", 400))
    table = await waiting_for(pub, pub.bob)
    assert not pings(pub, pub.bob)
    await pub.wait(200)
    await pub.wait(WAIT - 1)
    assert "Ready" in labels(table) and len(pings(pub, pub.bob)) == 1


@pytest.mark.rough
async def test_the_ping_arrives_where_the_bot_cannot_reach(pub):
    pub.here.out_of_reach = True
    await waiting_for(pub, pub.bob)
    assert len(pings(pub, pub.bob)) == 1
    await pub.wait(WAIT)
    assert "Bob" not in pub.table().text and await pub.wallet(pub.bob) == 500


# Challenges


async def test_a_challenger_who_walks_off_loses_nothing(pub):
    table = await challenger_away(pub)
    assert len(pings(pub, pub.ann)) == 1
    await pub.wait(WAIT - 1)
    assert "Ready" in labels(table)
    await pub.wait(1)
    assert "did not press **Ready** in time" in table.text
    assert await wallets(pub, pub.ann, pub.bob) == [500, 500]


async def test_a_challenger_who_comes_back_plays_and_was_pinged_once(pub):
    table = await challenger_away(pub)
    for label in "Leave", "Join", "Leave", "Join":
        await pub.press(pub.bob, table, label)
    await pub.wait(100)
    await pub.press(pub.ann, table, "Ready")
    assert has_started(table) and len(pings(pub, pub.ann)) == 1


async def test_a_challenger_who_leaves_the_wait_calls_the_challenge_off(pub):
    table = await challenger_away(pub)
    await pub.press(pub.ann, table, "Leave")
    assert "closed" in table.text and await wallets(pub, pub.ann, pub.bob) == [500, 500]


async def test_a_challenge_taken_up_with_rematch_asks_too(pub):
    old = await pub.lobby(BOX, pub.ann, pub.bob, against=pub.bob)
    await pub.slash(pub.bob, "table leave")
    table = await pub.press(pub.ann, old, "Rematch")
    await pub.wait(AWAY)
    await pub.press(pub.bob, old, "Rematch")
    assert "Waiting for **Ann**" in table.text and len(pings(pub, pub.ann)) == 1


@pytest.mark.parametrize("opens_after", [0, 3 * 86_400 - 200])
async def test_a_holder_cannot_keep_the_box_by_never_being_ready(pub, opens_after):
    await pub.game(BOX, pub.cid, pub.dee, for_the_box=True)
    holder = pub.cid if "Cid wins" in (await pub.finish(pub.cid, pub.dee)).text else pub.dee
    await pub.press(pub.ann, await pub.slash(pub.ann, "box"), "Challenge")
    await pub.wait(opens_after)
    await pub.press(holder, await pub.slash(holder, "box"), "Play the challenge")
    await pub.wait(AWAY)
    await pub.press(pub.ann, pub.table(), "Join")
    assert len(pings(pub, holder)) == 1
    for seconds in 20, WAIT, 3 * 86_400:
        await pub.wait(seconds)
    assert any("did not answer a challenge" in m.text for m in pub.here.history())


# Cups


async def match_with_one_away(pub, **options):
    knockout = await Knockout(pub).start(3, **options)
    ((thread, early, late),) = await knockout.tables()
    await knockout.sit(thread, early)
    await pub.wait(AWAY)
    await knockout.sit(thread, late)
    return knockout, thread, early, late


async def test_a_cups_match_asks_unseats_nobody_and_starts_when_its_wait_ends(pub):
    knockout, thread, early, late = await match_with_one_away(pub)
    assert len(pings(pub, early, thread)) == 1
    assert "Ready" in (await pub.press(early, knockout.message, "My match")).text
    await pub.wait(600 - AWAY - 1)
    assert "2 of 2 seats" in pub.table(thread).text and "Ready" in labels(pub.table(thread))
    await pub.wait(1)
    assert has_started(pub.table(thread))
    await knockout.play(thread, early, late)
    assert (await knockout.finish()).champion


@pytest.mark.parametrize("down_for", [0, 3_600])
async def test_a_rival_who_sits_down_at_the_last_second_gains_nothing(pub, down_for):
    knockout = await Knockout(pub).start(3, timer=30)
    ((thread, early, late),) = await knockout.tables()
    await knockout.sit(thread, early)
    await pub.wait(599)
    await knockout.sit(thread, late)
    await pub.wait(1)
    assert has_started(pub.table(thread))
    while f"👉 **{early.name}**" not in pub.table(thread).text:
        await pub.press(late, pub.table(thread), labels(pub.table(thread))[0])
    if down_for:
        await pub.restart(down_for=down_for)
    for seconds in WAIT - 2, 30:
        await pub.wait(seconds)
        assert f"👉 {early.mention}" in pub.table(thread).text
    assert deadline_in(pub, thread) == 1
    await pub.press(early, pub.table(thread), "Roll")
    assert deadline_in(pub, thread) == 30


@pytest.mark.parametrize("leaves", ["the table", "the cup"])
async def test_a_cup_goes_on_when_somebody_leaves_the_wait(pub, leaves):
    knockout, thread, early, late = await match_with_one_away(pub)
    table = pub.table(thread)
    if leaves == "the table":
        await pub.press(late, table, "Leave")
        await pub.wait(600 - AWAY)
    else:
        mine = await pub.press(late, knockout.message, "My match")
        await pub.press(late, await pub.press(late, mine, "Leave"), "Leave the cup")
    await pub.wait(5)
    ((_, *finalists),) = await knockout.tables()
    assert early in finalists and "closed" in table.text


async def test_the_next_game_of_a_match_asks_only_whoever_has_gone(pub):
    knockout = await Knockout(pub).start(3, best_of=5, timer=900)
    ((thread, stays, goes),) = await knockout.tables()
    await knockout.resign(thread, stays, goes)
    assert has_started(pub.table(thread))
    await pub.wait(AWAY)
    await knockout.resign(thread, stays)
    await pub.wait(5)
    assert f"Waiting for **{goes.name}** to" in pub.table(thread).text
    assert len(pings(pub, goes, thread)) == len(pings(pub, goes, thread, "has started")) == 1
    await pub.press(goes, pub.table(thread), "Ready")
    assert has_started(pub.table(thread))


# Pub nights


async def night_with_bob_away(pub, mod, scheduled):
    await pub.prefer(pub.bob, pings=False)
    if scheduled:
        await pub.slash(mod, "night schedule", day="today", time="12:04", timer=60)
        await pub.wait()
    else:
        await pub.slash(pub.ann, "night start", timer=60)
    await pub.press(pub.bob, pub.table(), "Join")
    await pub.wait(200)
    await pub.press(pub.ann, pub.table(), "Join" if scheduled else "Start")
    await pub.wait(40 if scheduled else 0)


def deadline_in(pub, channel=None):
    return int(pub.table(channel).text.partition("<t:")[2].partition(":")[0]) - pub.now


@pytest.mark.parametrize("scheduled", [False, True])
async def test_a_night_pings_whoever_is_away_and_gives_its_first_round_longer(pub, mod, scheduled):
    await night_with_bob_away(pub, mod, scheduled)
    assert has_started(pub.table()) and deadline_in(pub) == 180
    await pub.wait(10)
    await pub.restart(down_for=600)
    await pub.press(pub.ann, await pub.press(pub.ann, pub.table(), "My board"), "Roll")
    assert deadline_in(pub) == 170 and len(pings(pub, pub.bob, saying="has started")) == 1
    await pub.wait(170)
    assert deadline_in(pub) == 60


async def test_a_night_at_which_everyone_is_there_keeps_its_timer(pub):
    table = await pub.slash(pub.ann, "night start", timer=60)
    await pub.press(pub.bob, table, "Join")
    await pub.press(pub.ann, table, "Start")
    assert deadline_in(pub) == 60
