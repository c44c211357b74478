"""The football card, by its forms and buttons."""

import json

import pytest

from tests import acting
from tests.cogs.pools.punting import enter, let_it_stand, notices, submit, wallets

FIXTURES = "Rovers v United, City v Town, Athletic v Wanderers"
DAY = 86_400


async def card(pub, host=None, **options):
    options = {"kind": "card", "outcomes": FIXTURES, "entry": 10} | options
    return await pub.slash(host or pub.dee, "pool open", **options)


async def closed(pub, **options):
    pool = await card(pub, **options)
    for user, picks in ((pub.ann, "1 X 2"), (pub.bob, "1 1 1"), (pub.cid, "2 X")):
        await enter(pub, user, picks)
    await pub.slash(pub.dee, "pool close")
    return pool


async def presses(pub, user, slip, *labels):
    for label in labels:
        await pub.press(user, slip, label)
    return slip


async def go_to(pub, user, slip, fixture):
    await acting.choose(pub.world, user, slip, fixture)
    await pub.idle()


async def test_the_last_pick_enters_and_any_pick_can_then_be_changed(pub):
    pool = await card(pub)
    slip = await presses(pub, pub.ann, await pub.press(pub.ann, pool, "Enter"), "Rovers", "Draw")
    assert slip.ephemeral and "Your final pick enters you, for 10 tokens" in slip.text
    assert await pub.wallet(pub.ann) is None
    await pub.press(pub.ann, slip, "Wanderers")
    assert "You are in" in slip.text and await pub.wallet(pub.ann) == 490
    await go_to(pub, pub.ann, slip, "City v Town")
    await pub.press(pub.ann, slip, "Town")
    again = await pub.press(pub.ann, pool, "Enter")
    assert "`1` **Rovers** v United\n`2` City v **Town**\n`2` Athletic" in again.text
    assert await pub.wallet(pub.ann) == 490 and "Entered: Ann" in pool.text
    assert "**Rovers**" not in pool.text and "Picks" not in acting.labels(pool)


async def test_an_old_slip_does_not_undo_newer_picks(pub):
    pool = await card(pub)
    await enter(pub, pub.ann, "1 ? 1")
    slip = await pub.press(pub.ann, pool, "Enter")
    await enter(pub, pub.ann, "2 ? 2")
    await pub.press(pub.ann, slip, "Draw")
    assert "Rovers v **United**" in slip.text and "Athletic v **Wanderers**" in slip.text


async def test_an_entry_can_leave_fixtures_unpicked(pub):
    pool = await card(pub)
    slip = await pub.press(pub.ann, pool, "Enter")
    assert "Enter with these" not in acting.labels(slip)
    await presses(pub, pub.ann, slip, "United", "Enter with these")
    assert "2 fixtures have no pick" in slip.text and await pub.wallet(pub.ann) == 490


async def test_somebody_who_cannot_pay_is_told_before_their_first_pick(pub):
    await pub.slash(pub.ann, "give", player=pub.bob, amount=495)
    refusal = await pub.press(pub.ann, await card(pub), "Enter")
    assert "Rovers" not in acting.labels(refusal) and "5" in refusal.text


async def test_picks_cannot_be_seen_or_changed_across_the_close(pub):
    pool = await card(pub, closes="10m")
    for user in (pub.ann, pub.bob):
        await enter(pub, user, "1 1 1")
    peek = await pub.world.press(pub.cid, pool, "pd:card-picks:1")
    assert "not a button" in peek.message.text
    slip = await pub.press(pub.ann, pool, "Enter")
    await go_to(pub, pub.ann, slip, "City v Town")
    pub.now += 600
    assert "has closed" in (await pub.press(pub.ann, slip, "Town")).text
    await pub.wait()
    assert "`111` Ann" in (await pub.press(pub.cid, pool, "Picks")).text


async def test_results_come_in_one_by_one_and_the_last_posts_them(pub):
    pool = await closed(pub)
    assert "Home 67% · draw 0% · away 33%" in pool.text and "right" not in pool.text
    slip = await pub.press(pub.dee, pool, "Settle")
    await presses(pub, pub.dee, slip, "No result yet", "Draw")
    assert "After 1 of 3" in pool.text and "🥇 Cid · **1 right**" in pool.text
    await presses(pub, pub.dee, slip, "Void")
    assert "Agree" not in acting.labels(pool)
    await presses(pub, pub.dee, slip, "Rovers")
    assert "Dee says that the result is `1 X -`" in pool.text
    mine = await pub.press(pub.bob, pool, "Picks")
    assert "✅ **Rovers** v United\n❌ **City** v Town\n➖" in mine.text
    await let_it_stand(pub)
    assert await wallets(pub) == [520, 490, 490]
    assert "Ann gets **30** tokens for 2 right" in pool.text


async def test_a_correction_of_several_results_is_posted_once(pub):
    pool = await closed(pub)
    await pub.slash(pub.dee, "pool settle", outcome="1 X 2")
    slip = await pub.press(pub.dee, pool, "Settle")
    for fixture, result in (("City v Town", "City"), ("Athletic v Wanderers", "Athletic")):
        await go_to(pub, pub.dee, slip, fixture)
        await pub.press(pub.dee, slip, result)
    assert "`1 X 2`" in pool.text
    assert "Withdraw result" in (await pub.press(pub.dee, slip, "Post these results")).text
    await let_it_stand(pub)
    assert await wallets(pub) == [490, 520, 490]


@pytest.mark.parametrize(("before", "meanwhile"), [("1 1", "2 2"), ("1", "2 2")])
async def test_a_moderator_rules_only_what_their_slip_showed(pub, mod, before, meanwhile):
    pool = await closed(pub)
    await pub.slash(pub.dee, "pool settle", outcome=before)
    slip = await pub.press(mod, pool, "Settle")
    await go_to(pub, mod, slip, "Rovers v United")
    await go_to(pub, mod, slip, "Athletic v Wanderers")
    await pub.slash(pub.dee, "pool settle", outcome=meanwhile)
    await pub.press(mod, slip, "Athletic")
    if before == "1 1":
        assert "rules that it is `1 1 1`" in pool.text
    else:
        assert "rules" not in pool.text and "Post these results" in acting.labels(slip)


async def test_a_withdrawn_result_leaves_the_card_as_it_was_last_corrected(pub):
    pool = await closed(pub)
    for results in ("1", "2 X 2"):
        await pub.slash(pub.dee, "pool settle", outcome=results)
    await pub.press(pub.dee, pool, "Withdraw result")
    assert "Rovers v **United**" in pool.text and "After 1 of 3" in pool.text


async def test_an_entrant_can_post_every_result_but_cannot_slip_one_onto_the_card(pub):
    pool = await closed(pub)
    assert "still has time" in (await pub.press(pub.cid, pool, "Settle")).text
    await pub.wait(DAY)
    assert "every fixture" in (await pub.slash(pub.cid, "pool settle", outcome="2")).text
    slip = await presses(pub, pub.cid, await pub.press(pub.cid, pool, "Settle"), "United", "Draw")
    assert "After" not in pool.text
    await pub.press(pub.cid, slip, "Void")
    assert "Cid says that the result is `2 X -`" in pool.text


async def test_a_free_card_has_a_winner_and_moves_no_tokens(pub):
    pool = await closed(pub, entry=0)
    assert "📝 3 entries" in pool.text
    assert "Football card 1" in (await pub.slash(pub.ann, "games")).text
    await pub.restart()
    await pub.slash(pub.dee, "pool settle", outcome="1 X 2")
    for user in (pub.bob, pub.cid):
        await pub.press(user, pool, "Agree")
    await pub.wait()
    assert "Ann wins with 3 right" in pool.text and "token" not in pool.text
    assert notices(pub)[-1].pings == {pub.ann.mention} and await wallets(pub) == [500] * 3


async def test_every_entry_comes_back_if_nobody_has_any_right(pub):
    pool = await closed(pub)
    await pub.slash(pub.dee, "pool settle", outcome="X 2 X")
    await let_it_stand(pub)
    assert "Nobody had any right" in pool.text and await wallets(pub) == [500] * 3


async def test_a_line_that_cannot_be_read_is_named_and_the_form_keeps_the_rest(pub):
    form = await pub.world.slash(pub.dee, pub.here, "pool open", kind="card")
    pasted = "Week 12\n\n1. Rovers vs United\n2. City Town\n3. Athletic - Wanderers"
    refusal = await submit(pub, form, {"kind": "card", "outcomes": pasted})
    assert "City Town" in refusal.text
    again = await acting.press(pub.world, pub.dee, refusal, "Correct it")
    assert json.dumps(pasted) in json.dumps(again.modal)
    mended = pasted.replace("City Town", "City v Town")
    pool = await submit(pub, again, {"kind": "card", "outcomes": mended})
    assert "⚽ Week 12\nRovers v United\nCity v Town\nAthletic v Wanderers" in pool.text


async def test_again_fills_in_all_but_the_fixtures_and_a_time_that_has_passed(pub):
    typed = {"question": "The pools", "closes": "saturday 3pm", "decided": "2027-01-17 18:00"}
    pool = await card(pub, **typed)
    await pub.slash(pub.dee, "pool cancel")
    soon = json.dumps((await acting.press(pub.world, pub.ann, pool, "Again")).modal)
    assert all(f'"value": "{each}"' in soon for each in (*typed.values(), 10))
    assert '"pd:pool-opened-as:card"' in soon and "Athletic" not in soon
    await pub.wait(7 * DAY)
    form = await acting.press(pub.world, pub.ann, pool, "Again")
    assert "2027-01-17" not in json.dumps(form.modal)
    kept = {"kind": "card", "entry": "10", "closes": "saturday 3pm"}
    assert "Rovers v United" in (await submit(pub, form, kept | {"outcomes": FIXTURES})).text


async def test_teams_stay_text_and_twenty_long_fixtures_fit(pub):
    fixtures = ";".join(f"a@everyone {'~' * 23}{n} v <{'#' * 33}{n}" for n in range(20))
    pool = await card(pub, outcomes=fixtures, question="#" * 200)
    for user, sign in ((pub.ann, "1"), (pub.bob, "X")):
        assert "You are in" in (await enter(pub, user, sign * 20)).text
    await pub.slash(pub.dee, "pool close")
    assert "20 of 20" in (await pub.slash(pub.dee, "pool settle", outcome="1" * 19)).text
    assert "Your picks" in (await pub.press(pub.ann, pool, "Picks")).text
    assert "After 19 of 20" in pool.text and "\\@everyone" in pool.text and not pub.world.rejected


async def test_a_ruling_is_the_results_on_the_slip_even_if_the_host_has_changed_theirs(pub, mod):
    pool = await closed(pub)
    await pub.slash(pub.dee, "pool settle", outcome="1 X 2")
    slip = await pub.press(mod, pool, "Settle")
    await pub.slash(pub.dee, "pool settle", outcome="1 1 1")
    await pub.press(mod, slip, "Post these results")
    assert "rules that it is `1 X 2`" in pool.text


async def test_again_does_not_bring_back_a_result_date_that_was_replaced(pub):
    pool = await card(pub, closes="10m", decided="40 days")
    form = await acting.press(pub.world, pub.dee, pool, "Result date")
    await submit(pub, form, {"decided": "3 days"})
    await pub.slash(pub.dee, "pool cancel")
    again = json.dumps((await acting.press(pub.world, pub.dee, pool, "Again")).modal)
    assert '"value": "10m"' in again and "40 days" not in again


async def test_the_menu_lets_go_of_the_fixture_that_was_chosen(pub):
    """The demo sends nothing for an option that it still shows as chosen."""
    pool = await card(pub)
    await enter(pub, pub.ann, "1 1 1")
    slip = await pub.press(pub.ann, pool, "Enter")
    (before,) = slip.selects
    await go_to(pub, pub.ann, slip, "City v Town")
    (after,) = slip.selects
    assert [option["value"] for option in after["options"]] == ["0", "2"]
    assert after["id"] == before["id"]
