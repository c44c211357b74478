"""A table in a chat: nobody is hurried, the next player is pinged, and silence can be claimed."""

import pytest

from tests.acting import is_over, labels, make_move, moves_on, whose_turn

BOX, MINUTE, DAY = "shut-the-box", 60, 86_400


@pytest.fixture(autouse=True)
def chat(pub):
    for user in pub.bob, pub.cid:
        pub.world.install(user)
    yield pub.move_to(pub.chat(pub.ann, pub.bob, pub.cid))
    assert not pub.world.rejected


async def wait(pub, seconds):
    pub.world.age_tokens(seconds)
    await pub.wait(seconds)


async def begun(pub, *players, **options):
    """Whoever is due has rolled. Returns them, and then the rest."""
    table = await pub.game(BOX, *players, ante=10, **options)
    due = whose_turn(table, players)
    await make_move(pub.world, due, table)
    return due, *(player for player in players if player is not due)


async def play_a_turn(pub, player):
    while whose_turn(pub.table(), [player]):
        await make_move(pub.world, player, pub.table())


def pings(pub, user):
    return [m for m in pub.here.history() if user.mention in (m.notification or "")]


async def test_nobody_is_asked_or_timed_out_and_the_game_outlasts_a_restart(pub):
    players = pub.ann, pub.bob
    table = await pub.lobby(BOX, *players, timer=30)
    await wait(pub, 2 * DAY)
    await pub.press(pub.ann, table, "Start")
    assert "Ready" not in labels(table)
    assert "Time runs out" not in table.text
    await pub.restart()
    await wait(pub, 13 * DAY)
    assert "forfeit" not in (await pub.finish(*players)).text


@pytest.mark.parametrize("wants_pings", [True, False])
async def test_the_end_of_a_turn_pings_a_player_who_is_away_once(pub, wants_pings):
    due, rival = await begun(pub, pub.ann, pub.bob)
    await pub.prefer(rival, pings=wants_pings)
    await wait(pub, 60 * MINUTE)
    before = pub.table()
    await play_a_turn(pub, due)
    await wait(pub, 2)
    after = pub.table()
    await wait(pub, 10 * MINUTE)
    assert len(pings(pub, rival)) == wants_pings
    assert (after is not before) == wants_pings
    assert pub.table() is after


async def test_a_player_who_was_there_is_pinged_only_once_they_have_gone(pub):
    due, rival = await begun(pub, pub.ann, pub.bob)
    await play_a_turn(pub, due)
    await wait(pub, 2)
    assert not pings(pub, rival)
    await wait(pub, 3 * MINUTE)
    assert len(pings(pub, rival)) == 1


async def test_the_result_is_told_to_a_player_who_is_away(pub):
    due, rival = await begun(pub, pub.ann, pub.bob)
    await play_a_turn(pub, due)
    await wait(pub, 60 * MINUTE)
    await play_a_turn(pub, rival)
    await wait(pub, 10)
    assert "is over" in pings(pub, due)[-1].notification


@pytest.mark.parametrize(("timer", "days"), [(30, 1), (2 * DAY, 2)])
async def test_a_rival_claims_after_a_silence_that_only_a_move_breaks(pub, timer, days):
    due, rival = await begun(pub, pub.ann, pub.bob, timer=timer, hints="on")
    table, when, had = pub.table(), f"<t:{int(pub.now) + days * DAY}:R>", await pub.wallet(rival)
    assert when in table.text
    await wait(pub, days * DAY - 1)
    await pub.world.press(due, table, "pd:hint:1")
    assert when in (await pub.press(rival, table, "Claim")).text
    await wait(pub, 1)
    assert "your turn" in (await pub.press(due, table, "Claim")).text
    assert "still playing" in (await pub.press(pub.cid, table, "Claim")).text
    await pub.press(rival, table, "Claim")
    assert f"**{due.name}** made no move for too long" in table.text
    assert await pub.wallet(rival) == had + 20


async def test_an_outage_is_not_silence(pub):
    _, rival = await begun(pub, pub.ann, pub.bob)
    await pub.restart(down_for=2 * DAY)
    await wait(pub, DAY - MINUTE)
    assert "too soon" in (await pub.press(rival, pub.table(), "Claim")).text
    pub.now += DAY  # with no heartbeat yet
    assert "too soon" in (await pub.press(rival, pub.table(), "Claim")).text


async def test_a_game_in_which_nobody_rolled_is_refunded(pub):
    table = await pub.game(BOX, pub.ann, pub.bob, ante=10)
    rival = pub.bob if whose_turn(table, [pub.ann]) else pub.ann
    had = await pub.wallet(rival)
    await wait(pub, DAY)
    await pub.press(rival, table, "Claim")
    assert "Every stake has been given back" in table.text
    assert await pub.wallet(rival) == had + 10


async def test_a_new_play_claims_unless_it_is_the_silent_players_own(pub):
    due, rival = await begun(pub, pub.ann, pub.bob)
    assert "busy" in (await pub.slash(rival, f"play {BOX}")).text
    await wait(pub, DAY)
    assert "busy" in (await pub.slash(due, f"play {BOX}")).text
    await pub.slash(pub.cid, f"play {BOX}")
    result, lobby = pub.here.history()[-2:]
    await pub.option(pub.cid, lobby, "Ante 5")
    assert f"**{due.name}** made no move" in result.text
    assert "ante 5" in lobby.text


async def test_with_three_players_the_other_two_play_on(pub):
    due, *rivals = await begun(pub, pub.ann, pub.bob, pub.cid)
    await wait(pub, DAY)
    assert "busy" in (await pub.slash(rivals[0], f"play {BOX}")).text
    assert f"{due.name} · forfeited" in pub.table().text
    assert f"**{due.name}** made no move" in (await pub.finish(*rivals)).text


@pytest.mark.parametrize("label", ["Claim", "Resign", "How to play"])
async def test_after_14_days_it_ends_unseen_and_the_next_press_shows_how(pub, label):
    due, rival = await begun(pub, pub.ann, pub.bob)
    table, had = pub.table(), await pub.wallet(rival)
    await wait(pub, 14 * DAY)
    await wait(pub, MINUTE)
    assert await pub.wallet(rival) == had + 20
    assert not is_over(table)
    await pub.press(due, table, label)
    assert f"**{due.name}** made no move" in table.text


@pytest.mark.parametrize("label", ["Join", "Start", "Options", "Bet"])
async def test_the_next_press_shows_that_a_lobby_has_expired(pub, label):
    table = await pub.lobby(BOX, pub.ann, ante=10)
    await wait(pub, 14 * DAY)
    await pub.press(pub.ann, table, label)
    assert "Every stake has been given back" in table.text


@pytest.mark.parametrize("pace", ["normal", "quick"])
async def test_computers_play_on_the_last_token_and_skip_catches_up_after_a_restart(pub, pace):
    table = await pub.lobby(BOX, pub.ann, pace=pace, rounds=3)
    for label in "Add computer", "Add computer", "Start":
        await pub.press(pub.ann, table, label)
    await play_a_turn(pub, pub.ann)
    await pub.restart()
    await wait(pub, 2)
    await pub.press(pub.ann, table, "Skip")
    assert await pub.finish(pub.ann, moves=200) is table
    assert is_over(table)


async def test_where_all_play_at_once_only_somebody_who_has_finished_can_claim(pub):
    await pub.game(BOX, pub.ann, pub.bob, variant="fecha-a-caixa")
    await wait(pub, DAY)
    assert "your turn" in (await pub.press(pub.ann, pub.table(), "Claim")).text
    board = await pub.press(pub.ann, pub.table(), "My board")
    while moves_on(board):
        await make_move(pub.world, pub.ann, board)
    await pub.press(pub.ann, pub.table(), "Claim")
    assert "**Bob** made no move" in pub.table().text


async def test_a_stake_against_the_house_is_not_lost_to_a_friends_play_within_the_day(pub):
    table = await pub.lobby(BOX, pub.ann, ante=10)
    for label in "Add computer", "Start":
        await pub.press(pub.ann, table, label)
    await pub.finish(pub.ann, moves=1)
    await wait(pub, 60 * MINUTE)
    assert "busy" in (await pub.slash(pub.bob, f"play {BOX}")).text


async def test_a_rematch_is_untimed_too_and_there_is_no_box(pub):
    assert "Only a server" in (await pub.slash(pub.ann, f"play {BOX}", for_the_box=True)).text
    table = await pub.lobby(BOX, pub.ann)
    await pub.press(pub.ann, table, "Leave")
    again = await pub.press(pub.ann, table, "Rematch")
    await pub.option(pub.ann, again, "Claim after 2 days")
    assert "claim a forfeit after 2 days" in again.text
