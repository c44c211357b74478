"""Nobody takes a pool that they did not win, and no slip is final."""

import pytest

from tests import acting
from tests.cogs.cups.knockout import Knockout
from tests.cogs.pools.punting import backed, confirm, enter, notices, opened, wallets
from tests.cogs.pools.test_in_the_pub import erase
from tests.wire import Fault, Perm

MINUTE, HOUR, DAY = 60, 3_600, 86_400
HELD, YES, NO, BACK = [470, 490, 475], [519, 506, 475], [470, 490, 540], [500] * 3


async def closed(pub, host, **options):
    """Ann has 30 and Bob 10 on Yes, and Cid has 25 on No."""
    pool = await backed(pub, host, **options)
    await pub.slash(host, "pool close")
    return pool


async def post(pub, user, outcome):
    answer = await pub.slash(user, "pool settle", outcome=outcome)
    await pub.wait()
    return answer.text


async def press(pub, user, message, label):
    answer = await pub.press(user, message, label)
    await pub.wait()
    return answer.text


async def pays_after(pub, seconds, paid):
    await pub.wait(seconds - 1)
    assert await wallets(pub) == HELD
    await pub.wait(1)
    assert await wallets(pub) == paid


def mentions(*users):
    return {user.mention for user in users}


async def test_a_host_with_no_stake_cannot_hand_the_pool_to_a_friend(pub, mod):
    pool = await closed(pub, pub.dee, closes="2 days")
    await post(pub, pub.dee, "No")
    (notice,) = notices(pub)
    assert notice.pings == mentions(pub.ann, pub.bob, pub.cid)
    assert "Dee says that the result is **No**" in notice.text
    assert "not waiting for you" in await press(pub, pub.cid, notice, "Agree")
    await pub.wait(11 * HOUR)
    await press(pub, pub.bob, notice, "Dispute")
    await pub.wait(2 * DAY)
    assert await wallets(pub) == HELD and "Disputed by Bob" in pool.text
    await post(pub, mod, "Yes")
    await pays_after(pub, 10 * MINUTE, YES)
    assert "settled pool 1" in (await pub.slash(mod, "admin log")).text


@pytest.mark.parametrize(
    ("closes", "posted_after", "wait"),
    [
        ("2m", 0, 10 * MINUTE),
        ("1h", 0, HOUR),
        ("1h", 3 * HOUR, 3 * HOUR),
        ("2 days", 0, 12 * HOUR),
    ],
)
async def test_a_hosts_result_waits_as_long_as_the_pool_lived(pub, closes, posted_after, wait):
    await closed(pub, pub.dee, closes=closes)
    await pub.wait(posted_after)
    await post(pub, pub.dee, "Yes")
    await pays_after(pub, wait, YES)


async def test_an_entrants_result_waits_three_days_and_the_host_is_told(pub):
    await closed(pub, pub.dee)
    await pub.wait(DAY)
    await post(pub, pub.cid, "No")
    assert notices(pub)[-1].pings == mentions(pub.dee, pub.ann, pub.bob)
    assert "already been posted" in await post(pub, pub.ann, "Yes")
    await pays_after(pub, 3 * DAY, NO)


async def test_the_host_disputes_an_entrants_result_and_then_replaces_it(pub):
    pool = await closed(pub, pub.dee)
    await pub.wait(DAY)
    await post(pub, pub.cid, "No")
    await press(pub, pub.dee, pool, "Dispute")
    await pub.wait(4 * DAY)
    await post(pub, pub.dee, "Yes")
    await pays_after(pub, 12 * HOUR, YES)


async def test_a_poster_who_alone_would_lose_is_not_taken_at_their_word(pub):
    pool = await closed(pub, pub.cid)
    await post(pub, pub.cid, "Yes")
    assert await wallets(pub) == HELD
    await press(pub, pub.cid, pool, "Agree")
    assert await wallets(pub) == YES


async def test_those_who_share_a_closest_guess_must_agree_too(pub):
    pool = await opened(pub, pub.dee, kind="closest", entry=10)
    for user, guess in (pub.ann, 10), (pub.bob, 20), (pub.cid, 99):
        await enter(pub, user, guess=guess)
    await pub.slash(pub.dee, "pool close")
    await pub.slash(pub.dee, "pool settle", number=15)
    for user in (pub.cid, pub.bob, pub.ann):
        assert await wallets(pub) == [490] * 3
        await press(pub, user, pool, "Agree")
    assert await wallets(pub) == [505, 505, 490]


async def test_a_correction_starts_again_and_no_old_button_agrees_to_it(pub):
    pool = await closed(pub, pub.dee)
    await post(pub, pub.dee, "No")
    first = notices(pub)[-1]
    await press(pub, pub.ann, first, "Agree")
    await pub.wait(6 * HOUR)
    assert "already posted that" in await post(pub, pub.dee, "No")
    assert "Withdraw result" in await post(pub, pub.dee, "Yes")
    assert "has been changed" in await press(pub, pub.cid, first, "Agree")
    assert "Withdraw result" not in await post(pub, pub.dee, "No")
    await press(pub, pub.bob, pool, "Agree")
    assert "as often as you may" in await post(pub, pub.dee, "Yes")
    assert "as often as you may" in await press(pub, pub.dee, pool, "Withdraw result")
    await pays_after(pub, 12 * HOUR, NO)


async def test_a_dispute_outlives_a_withdrawal_and_its_end_starts_the_wait_again(pub):
    pool = await closed(pub, pub.dee)
    await post(pub, pub.dee, "No")
    await press(pub, pub.cid, pool, "Dispute")
    assert "Only whoever posted" in await press(pub, pub.cid, pool, "Withdraw result")
    await press(pub, pub.dee, pool, "Withdraw result")
    assert "has been withdrawn" in notices(pub)[-1].text
    await post(pub, pub.dee, "No")
    await pub.wait(DAY)
    await press(pub, pub.cid, pool, "Dispute")
    told = len(notices(pub))
    await press(pub, pub.cid, pool, "Agree")
    (again,) = notices(pub)[told:]
    assert again.pings == mentions(pub.ann, pub.bob, pub.cid)
    await pays_after(pub, 12 * HOUR, NO)


async def test_nobody_can_ping_everyone_by_disputing_and_agreeing_in_turn(pub):
    pool = await closed(pub, pub.dee)
    await post(pub, pub.dee, "No")
    for label in ("Dispute", "Agree"):
        await press(pub, pub.cid, pool, label)
    assert "already disputed" in await press(pub, pub.cid, pool, "Dispute")


async def test_a_moderators_slip_can_be_corrected_but_not_disputed(pub, mod):
    pool = await closed(pub, pub.dee)
    await post(pub, mod, "No")
    assert "Dispute" not in acting.labels(pool) + acting.labels(notices(pub)[-1])
    assert "A moderator has ruled" in await post(pub, pub.dee, "Yes")
    await press(pub, mod, pool, "Withdraw result")
    await pub.wait(HOUR)
    await post(pub, mod, "No")
    await post(pub, pub.world.user("Max", Perm.MANAGE_GUILD), "Yes")
    await pays_after(pub, 10 * MINUTE, YES)
    assert "withdrew their ruling on pool 1" in (await pub.slash(mod, "admin log")).text


@pytest.mark.parametrize("label", ["Close", "Cancel"])
async def test_the_buttons_that_end_things_ask_first(pub, mod, label):
    pool = await backed(pub, pub.dee)
    assert "Only the host" in await press(pub, pub.bob, pool, label)
    question = await pub.press(mod, pool, label)
    assert question.ephemeral and "stays as it is" in await press(pub, mod, question, "Leave it")
    assert await wallets(pub) == HELD and "Withdraw" in acting.labels(pool)
    assert not (await confirm(pub, mod, pool, label)).buttons
    assert await wallets(pub) == (BACK if label == "Cancel" else HELD)
    assert "Withdraw" not in acting.labels(pool)


async def test_after_the_close_a_hosts_cancel_needs_everybody(pub):
    pool = await closed(pub, pub.dee)
    await pub.slash(pub.dee, "pool cancel")
    assert "Dee wants to cancel" in pool.text
    for user in (pub.cid, pub.bob, pub.ann):
        assert await wallets(pub) == HELD
        await press(pub, user, pool, "Agree")
    assert await wallets(pub) == BACK and "The host cancelled" in pool.text


async def test_a_pool_that_the_clock_has_yet_to_close_is_not_cancelled_at_once(pub):
    await backed(pub, pub.dee, closes="1h")
    pub.now += HOUR
    await pub.slash(pub.dee, "pool cancel")
    assert await wallets(pub) == HELD


async def disputed_by_a_loser(pub, moderator, backs):
    moderator.permissions |= Perm.MANAGE_GUILD
    pool = await closed(pub, pub.dee)
    await post(pub, pub.dee, backs)
    await press(pub, pub.cid if backs == "Yes" else pub.bob, pool, "Dispute")
    return pool


async def test_the_owner_rules_on_a_dispute_though_they_have_a_stake(pub, mod):
    pub.here.guild.owner = pub.ann
    await pub.restart()
    pool = await disputed_by_a_loser(pub, pub.ann, "No")
    await post(pub, pub.ann, "Yes")
    await pays_after(pub, 12 * HOUR, YES)
    assert "in which they have a stake" in pool.text
    assert "They had a stake in it." in (await pub.slash(mod, "admin log")).text


@pytest.mark.parametrize(("ruling", "paid"), [("Yes", YES), ("No", NO)])
async def test_after_three_days_a_staked_moderator_upholds_or_rules_against_themselves(
    pub, ruling, paid
):
    pool = await disputed_by_a_loser(pub, pub.ann, "Yes")
    await pub.wait(3 * DAY - 1)
    assert "only uphold" in await post(pub, pub.ann, ruling)
    await pub.wait(1)
    await post(pub, pub.ann, ruling)
    assert "in which they have a stake" in pool.text
    await pays_after(pub, 12 * HOUR, paid)


async def test_a_staked_moderator_cannot_rule_for_themselves(pub):
    await disputed_by_a_loser(pub, pub.ann, "No")
    await pub.wait(3 * DAY)
    assert "only uphold" in await post(pub, pub.ann, "Yes")
    assert "only uphold" in (await pub.slash(pub.ann, "pool cancel")).text
    await pub.wait(DAY)
    assert await wallets(pub) == HELD


async def test_a_barred_person_can_only_withdraw_agree_or_dispute(pub, mod):
    pool = await backed(pub, pub.dee)
    await enter(pub, eve := pub.world.user("Eve"), "No", 5)
    for user in (pub.dee, pub.cid, eve):
        await pub.slash(mod, "admin bar", player=user)
    assert "You have withdrawn" in (await pub.slash(eve, "pool withdraw")).text
    for command in ("pool close", "pool cancel"):
        assert "barred" in (await pub.slash(pub.dee, command)).text
    await pub.slash(mod, "pool close")
    await pub.wait(DAY)
    await post(pub, pub.ann, "Yes")
    assert "barred" in await post(pub, pub.dee, "No")
    assert "barred" in await press(pub, pub.dee, pool, "Settle")
    for label in ("Dispute", "Agree"):
        await press(pub, pub.cid, pool, label)
    assert await wallets(pub) == YES


async def test_erasing_oneself_does_not_make_one_impartial(pub, mod):
    await backed(pub, pub.dee)
    await enter(pub, mod, "No", 5)
    await pub.slash(pub.dee, "pool close")
    await erase(pub, mod)
    assert "Only the host" in await post(pub, mod, "No")
    assert "no stake" in (await pub.slash(mod, "pool cancel")).text
    assert "stake in pool 1" in (await pub.slash(mod, "admin bar", player=pub.ann)).text


async def test_a_disputer_who_erases_themselves_freezes_nothing(pub):
    pool = await closed(pub, pub.dee)
    await post(pub, pub.dee, "No")
    await press(pub, pub.bob, pool, "Dispute")
    await erase(pub, pub.bob)
    await pub.wait(12 * HOUR)
    assert await pub.wallet(pub.cid) == 540


async def test_a_pool_is_refunded_for_age_only_after_a_warning_and_can_be_kept_twice(pub, mod):
    pool = await closed(pub, pub.dee)
    await pub.wait(11 * DAY - 1)
    assert not notices(pub) and "Keep waiting" not in acting.labels(pool)
    await pub.wait(1)
    assert notices(pub)[0].pings == mentions(pub.ann, pub.bob, pub.cid, pub.dee)
    assert "Only the host" in await press(pub, pub.ann, notices(pub)[0], "Keep waiting")
    for user in (pub.dee, mod):
        assert "will now wait" in await press(pub, user, notices(pub)[-1], "Keep waiting")
        assert "cannot be given" in await press(pub, user, notices(pub)[-1], "Keep waiting")
        await pub.wait(30 * DAY)
    assert len(notices(pub)) == 3 and not notices(pub)[-1].buttons
    await pays_after(pub, 3 * DAY, BACK)
    assert "gave pool 1" in (await pub.slash(mod, "admin log")).text


async def test_a_late_dispute_does_not_get_a_loser_their_stake_back(pub):
    pool = await closed(pub, pub.dee)
    await pub.wait(11 * DAY)
    await pub.wait(2 * DAY)
    await post(pub, pub.ann, "Yes")
    await pub.wait(2 * DAY)
    await press(pub, pub.cid, pool, "Dispute")
    await pub.wait(3 * DAY)
    assert "every stake comes back" in notices(pub)[-1].text
    await pays_after(pub, 3 * DAY, BACK)


async def a_cup_in_play(pub, host):
    knockout = await Knockout(pub).open(3)
    pool = await opened(pub, host, on="cup")
    punters = [pub.world.user(name) for name in ("Eve", "Fay")]
    for user, backs in zip(punters, ("Bob", "Cid"), strict=True):
        await enter(pub, user, backs, 20)
    return knockout, pool, punters


async def test_a_cups_player_cannot_cancel_a_pool_on_it_once_play_has_begun(pub):
    knockout, pool, (eve, _) = await a_cup_in_play(pub, pub.ann)
    await pub.slash(pub.ann, "pool close")
    await pub.slash(pub.ann, "pool cancel")
    await press(pub, pub.ann, knockout.message, "Start")
    assert "wants to cancel" not in pool.text
    assert "You are playing" in (await pub.slash(pub.ann, "pool cancel")).text
    assert await pub.wallet(eve) == 480


async def test_a_spectator_who_hosts_cannot_void_the_bets_either(pub):
    knockout, pool, (eve, _) = await a_cup_in_play(pub, pub.dee)
    await press(pub, pub.ann, knockout.message, "Start")
    await pub.slash(pub.dee, "pool cancel")
    await pub.restart(down_for=HOUR)
    await pub.wait()
    assert "You have disputed" in await press(pub, eve, pool, "Dispute")
    assert await pub.wallet(eve) == 480


async def test_entrants_and_the_host_reach_their_pool_wherever_its_channel_has_gone(pub):
    await backed(pub, pub.dee, closes="60 days")
    elsewhere, eve = pub.world.channel("lounge"), pub.world.user("Eve")
    pub.world.hide(pub.here)
    await pub.idle()
    assert "No pool" in (await pub.slash(eve, "pool list", elsewhere)).text
    assert "no such pool" in (await pub.slash(eve, "pool withdraw", elsewhere, pool=1)).text
    await pub.slash(pub.bob, "pool withdraw", elsewhere, pool=1)
    await pub.slash(pub.dee, "pool close", elsewhere, pool=1)
    await pub.slash(pub.dee, "pool settle", elsewhere, pool=1, outcome="Yes")
    listing = await pub.slash(pub.cid, "pool list", elsewhere)
    copy = (await acting.choose(pub.world, pub.cid, listing, "Rain")).message
    assert copy.ephemeral
    await pub.press(pub.cid, copy, "Agree")
    assert await wallets(pub) == [525, 500, 475]


async def test_a_result_waits_for_its_ping_and_then_for_as_long_as_it_should(pub):
    await closed(pub, pub.dee, closes="2m")
    pub.world.inject(Fault("POST /channels/*", status=400, times=100))
    await post(pub, pub.dee, "No")
    for _ in range(3):
        await pub.wait(10 * MINUTE)
    assert await wallets(pub) == HELD and not notices(pub)
    pub.world.faults.clear()
    await pub.wait(MINUTE)
    assert notices(pub)[-1].pings == mentions(pub.ann, pub.bob, pub.cid)
    await pays_after(pub, 10 * MINUTE, NO)


async def test_a_withdrawn_ruling_brings_back_no_dispute_by_somebody_erased(pub, mod):
    pool = await closed(pub, pub.dee)
    await post(pub, pub.dee, "No")
    await press(pub, pub.bob, pool, "Dispute")
    await post(pub, mod, "Yes")
    await erase(pub, pub.bob)
    await press(pub, mod, pool, "Withdraw result")
    await pub.wait(12 * HOUR)
    assert await pub.wallet(pub.cid) == 540


async def test_a_cancellation_is_not_laid_to_a_staked_moderator_whom_it_overruled(pub, mod):
    pool = await disputed_by_a_loser(pub, pub.ann, "Yes")
    await pub.wait(3 * DAY)
    await post(pub, pub.ann, "Yes")
    await pub.slash(mod, "pool cancel")
    assert "A moderator cancelled" in pool.text and "have a stake" not in pool.text
