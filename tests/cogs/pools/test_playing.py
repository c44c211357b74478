"""Each kind of pool, from its opening to its payout."""

import json

import pytest

from bot.cli.verify import verify
from tests import acting
from tests.cogs.pools.punting import (
    backed,
    confirm,
    enter,
    fill_in,
    let_it_stand,
    notices,
    opened,
    submit,
    wallets,
)

HOUR = 3_600


async def test_a_pick_shows_its_backing_and_pays_in_proportion(pub):
    pool = await backed(pub, pub.dee)
    assert "**Yes** · 10 returns 15" in pool.text and "40 · Ann and Bob" in pool.text
    assert "**65** tokens from 3 entries" in pool.text
    assert f"<t:{pub.now + 24 * HOUR:.0f}:R>" in pool.text
    assert "still open" in (await pub.slash(pub.dee, "pool settle", outcome="Yes")).text
    await confirm(pub, pub.dee, pool, "Close")
    assert "has closed" in (await enter(pub, pub.ann, "Yes", 1)).text
    await fill_in(pub, pub.dee, pool, "Settle", outcome="1")
    await let_it_stand(pub)
    assert await wallets(pub) == [519, 506, 475]
    assert "posted by Dee" in pool.text and "Ann gets **49** tokens" in pool.text
    assert acting.labels(pool) == ["Again"]

    await pub.wait()
    await pub.wait(60)
    _, notice = notices(pub)
    assert f"{pub.bob.mention} gets **16** tokens" in notice.text
    assert notice.pings == {pub.ann.mention, pub.bob.mention}


async def test_entering_takes_a_press_and_an_amount_as_people_type_it(pub):
    pool = await backed(pub, pub.dee)
    answer = await fill_in(pub, pub.dee, pool, "Enter · No", amount="10%")
    assert answer.ephemeral and "**50** tokens on **No**" in answer.text
    assert "win you **77** tokens" in answer.text
    moved = await fill_in(pub, pub.ann, pool, "Enter · No", amount="")
    assert "whole stake of **30** tokens is now on **No**" in moved.text
    assert "**30** tokens back" in (await pub.press(pub.ann, pool, "Withdraw")).text
    assert await pub.wallet(pub.ann) == 500
    assert "cannot move" in (await pub.slash(pub.dee, "pool withdraw")).text


async def test_the_form_opens_a_pool_and_keeps_what_was_refused(pub):
    form = await pub.world.slash(pub.ann, pub.here, "pool open")
    typed = {"question": "Who?", "kind": "sweepstake", "outcomes": "A, B\nC", "entry": "0.01k"}
    refusal = await submit(pub, form, typed | {"closes": "10"})
    assert "`10m` or `10h`" in refusal.text
    again = await acting.press(pub.world, pub.ann, refusal, "Correct it")
    assert "Who?" in json.dumps(again.modal)
    pool = await submit(pub, again, typed | {"closes": "saturday 3pm"})
    assert not pool.ephemeral and "A, B and C" in pool.text and "10 tokens to enter" in pool.text
    assert f"<t:{pub.now + 27 * HOUR:.0f}:R>" in pool.text


async def test_last_bets_are_called_a_minute_before_it_closes_by_itself(pub):
    pool = await backed(pub, pub.dee, closes="10m")
    await pub.wait(539)
    assert not notices(pub)
    await pub.wait(1)
    assert "Last bets" in notices(pub)[0].text and "Last bets" in pool.text
    pub.now += 60
    assert "has closed" in (await enter(pub, pub.dee, "No", 5)).text
    await pub.wait()
    _, reminder = notices(pub)
    assert "Settle" in acting.labels(pool) and acting.labels(reminder) == ["Settle"]
    assert "has closed" in reminder.text and reminder.pings == {pub.dee.mention}


async def test_a_sweepstake_is_dealt_and_anyone_can_verify_the_draw(pub, tmp_path):
    pool = await opened(pub, pub.dee, outcomes="Red, Blue, Green", entry=20)
    for user in (pub.ann, pub.bob, pub.cid):
        await pub.press(user, pool, "Enter")
    assert "Enter" not in acting.labels(pool)
    assert "no draw" in (await pub.slash(pub.ann, "verify", pool=1)).text
    await pub.slash(pub.dee, "pool close")
    proof = await pub.press(pub.bob, pool, "Verify")
    assert "✅" in proof.text and "entrant 2" in proof.text
    record, path = json.loads(proof.files[0].data), tmp_path / "draw.json"
    assert record["commitment"][:12] in pool.text
    for change, status in ({}, 0), ({"holders": [1, 1, 1]}, 1), ({"salt": 5}, 2):
        path.write_text(json.dumps(record | change))
        assert verify(path) == status

    await pub.slash(pub.dee, "pool settle", outcome="Blue")
    await let_it_stand(pub)
    assert await wallets(pub) == [540 if n == record["holders"][1] else 480 for n in (1, 2, 3)]


async def test_guesses_are_hidden_until_the_close_and_equally_near_ones_share(pub):
    pool = await opened(pub, pub.dee, kind="closest", entry=10)
    await fill_in(pub, pub.ann, pool, "Enter", guess="۷۴۱")
    await enter(pub, pub.bob, guess=745)
    await enter(pub, pub.cid, guess=-3)
    assert "741" not in pool.text
    await confirm(pub, pub.dee, pool, "Close")
    assert "**741** · Ann" in pool.text
    await fill_in(pub, pub.dee, pool, "Settle", number="743")
    await let_it_stand(pub)
    assert await wallets(pub) == [505, 505, 490]


async def posted_by_a_winner(pub):
    pool = await backed(pub, pub.ann)
    await confirm(pub, pub.ann, pool, "Close")
    await pub.slash(pub.ann, "pool settle", outcome="Yes")
    await pub.wait()
    assert await wallets(pub) == [470, 490, 475]
    assert notices(pub)[0].pings == {pub.bob.mention, pub.cid.mention}
    return pool


async def test_an_interested_result_pays_once_the_losers_agree(pub):
    await pub.press(pub.cid, await posted_by_a_winner(pub), "Agree")
    assert await wallets(pub) == [519, 506, 475]


async def test_it_pays_after_twelve_hours_in_which_the_bot_was_up(pub):
    await posted_by_a_winner(pub)
    await pub.restart(down_for=13 * HOUR)
    await pub.wait(12 * HOUR - 60)
    assert await pub.wallet(pub.ann) == 470
    await pub.wait(60)
    assert await pub.wallet(pub.ann) == 519


async def test_a_dispute_is_left_to_a_moderator_whose_decision_is_logged(pub, mod):
    pool = await posted_by_a_winner(pub)
    await pub.press(pub.cid, pool, "Dispute")
    await pub.wait(13 * HOUR)
    assert await wallets(pub) == [470, 490, 475]
    await pub.slash(mod, "pool settle", outcome="No")
    await let_it_stand(pub)
    assert await wallets(pub) == [470, 490, 540]
    assert "settled pool 1" in (await pub.slash(mod, "admin log")).text


async def test_a_pool_whose_host_has_gone_is_settled_by_an_entrant_or_refunded(pub):
    pool = await backed(pub, pub.dee, closes="1h")
    await pub.wait(HOUR)
    assert "Only the host" in (await pub.press(pub.world.user("Eve"), pool, "Settle")).text
    assert "still has time" in (await pub.press(pub.bob, pool, "Settle")).text
    await pub.wait(24 * HOUR)
    assert (await acting.press(pub.world, pub.bob, pool, "Settle")).modal
    await pub.wait(10 * 24 * HOUR)
    await pub.wait(3 * 24 * HOUR)
    assert await wallets(pub) == [500] * 3 and "in time" in pool.text


@pytest.mark.parametrize("kind", ["pick", "sweepstake", "closest"])
async def test_a_pool_on_a_night_follows_it_and_settles_itself(pub, kind):
    lobby = await pub.slash(pub.ann, "night start", rounds=1)
    await pub.press(pub.bob, lobby, "Join")
    (offer,) = await pub.world.autocomplete(pub.cid, pub.here, "pool open", "on", on="")
    fixed = {} if kind == "pick" else {"entry": 10}
    pool = await opened(pub, pub.cid, on=offer["value"], kind=kind, **fixed)
    eve = pub.world.user("Eve")
    for user, name, guess in (pub.cid, "ann", 0), (pub.dee, pub.bob.mention, 9), (eve, "bo", 5):
        if kind == "sweepstake":
            await pub.press(user, pool, "Enter")
        else:
            await (enter(pub, user, name, 10) if kind == "pick" else enter(pub, user, guess=guess))
    await pub.press(eve, lobby, "Join")
    await pub.wait()
    assert await pub.wallet(eve) == 500 and notices(pub)[-1].pings == {eve.mention}
    await pub.press(eve, lobby, "Leave")
    await pub.press(pub.ann, lobby, "Start")
    await pub.wait()
    assert "Closed" in pool.text

    await pub.slash(pub.bob, "table leave")
    await pub.wait()
    assert ("Result: **0**" if kind == "closest" else "Result: **Ann**") in pool.text
    winner = pub.dee if kind == "sweepstake" and "**Dee**: ✅ **Ann**" in pool.text else pub.cid
    assert await pub.wallet(winner) == 510


async def test_a_night_that_is_called_off_refunds_its_pool(pub, mod):
    await pub.slash(pub.ann, "night start")
    pool = await opened(pub, pub.cid, on="night")
    await enter(pub, pub.bob, "Ann", 10)
    await pub.slash(mod, "admin call-off")
    await pub.wait()
    assert await pub.wallet(pub.bob) == 500 and "called off" in pool.text


async def test_a_night_that_gives_way_refunds_its_pool(pub):
    await pub.slash(pub.ann, "night start")
    pool = await opened(pub, pub.cid, on="night")
    await enter(pub, pub.bob, "Ann", 10)
    await pub.wait(15 * 60)
    await pub.lobby("cant-stop", pub.dee)
    await pub.wait()
    assert await pub.wallet(pub.bob) == 500 and "called off" in pool.text


async def test_a_crowded_night_is_backed_by_name(pub):
    lobby = await pub.slash(pub.ann, "night start")
    for number in range(25):
        await pub.press(pub.world.user(f"Regular {number:02}"), lobby, "Join")
    pool = await opened(pub, pub.cid, on="night 1")
    assert "could mean" in (await fill_in(pub, pub.bob, pool, "Enter", name="reg", amount="5")).text
    await fill_in(pub, pub.bob, pool, "Enter", name="24", amount="5")
    assert "**Regular 24**" in pool.text and "The others: Ann, Regular 00" in pool.text
