"""Pools with many outcomes, prizes, or a result that is weeks away."""

import pytest

from tests import acting
from tests.cogs.pools.punting import enter, fill_in, let_it_stand, notices, opened, wallets

DAY = 86_400
TEAMS = "Niger, Nigeria, South Korea, North Korea, Curaçao, " + ", ".join(
    f"Team {n}" for n in range(43)
)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("2", "on **2**"),
        (" score  DRAW", "on **Score draw**"),
        ("3", "on **0**"),
        ("curacao", "on **Curaçao**"),
        ("score", "on **Score draw**"),
        ("draw", "could mean **Score draw** or **Goalless draw**"),
        ("cur", "no such outcome"),
        ("6", "no such outcome"),
    ],
)
async def test_an_outcome_goes_by_its_text_then_its_number_then_whole_words(pub, typed, answer):
    await opened(pub, pub.dee, outcomes="2, Score draw, 0, Goalless draw, Curaçao")
    assert answer in (await enter(pub, pub.ann, typed, 5)).text


async def test_a_pick_of_48_has_bars_only_for_what_is_backed(pub):
    pool = await opened(pub, pub.dee, outcomes=TEAMS)
    await fill_in(pub, pub.ann, pool, "Enter", name="niger", amount="5")
    await fill_in(pub, pub.bob, pool, "Enter", name="south", amount="9")
    assert pool.text.count("░`") == 2 and "9 · Bob\n**Niger**" in pool.text
    assert "The others: Nigeria, North Korea" in pool.text and "Team 42" in pool.text


async def test_prizes_are_named_in_order_by_a_form_or_a_list(pub):
    pool = await opened(pub, pub.dee, outcomes="A, B, C", entry=33, prizes="50/30/20")
    assert "🥇 50% · 🥈 30% · 🥉 20%" in pool.text
    for user in (pub.ann, pub.bob, pub.cid):
        await pub.press(user, pool, "Enter")
    await pub.slash(pub.dee, "pool close")
    assert "🥇 51 · 🥈 29 · 🥉 19" in pool.text
    for short in ("A", "A, B", "A, B, A"):
        assert "3 different" in (await pub.slash(pub.dee, "pool settle", outcome=short)).text
    offers = await pub.world.autocomplete(
        pub.dee, pub.here, "pool settle", "outcome", outcome="A,c"
    )
    assert [offer["value"] for offer in offers] == ["A, C"]
    await fill_in(pub, pub.dee, pool, "Settle", outcome="3", outcome1="1", outcome2="2")
    await let_it_stand(pub)
    assert "🥇 **C** 🥈 **A** 🥉 **B**" in pool.text
    assert sorted(await wallets(pub)) == [486, 496, 518]


async def test_a_draw_of_the_longest_outcomes_pings_everybody(pub):
    outcomes = ", ".join(f"{'*' * 76} {n}" for n in range(64))
    pool = await opened(pub, pub.dee, outcomes=outcomes, entry=1)
    for user in (pub.ann, pub.bob):
        await pub.press(user, pool, "Enter")
    await pub.slash(pub.dee, "pool close")
    await pub.wait()
    (draw,) = notices(pub)
    assert draw.pings == {pub.ann.mention, pub.bob.mention} and "draws" in draw.text
    assert "**Bob**: " in pool.text and not pub.world.rejected


async def test_the_host_can_set_the_result_date_only_until_somebody_enters(pub):
    pool = await opened(pub, pub.dee)
    assert "Only the host" in (await pub.press(pub.ann, pool, "Result date")).text
    early = await fill_in(pub, pub.dee, pool, "Result date", decided="2 hours")
    assert "within a year after the close" in early.text
    await fill_in(pub, pub.dee, pool, "Result date", decided="40 days")
    assert f"due on <t:{pub.now + 40 * DAY:.0f}:F>" in pool.text
    form = await acting.press(pub.world, pub.dee, pool, "Result date")
    await enter(pub, pub.ann, "Yes", 5)
    await pub.slash(pub.ann, "pool withdraw")
    assert "Result date" not in acting.labels(pool)
    late = await pub.world.submit(form, {"decided": "300 days"})
    assert "until somebody enters" in late.message.text


async def test_a_result_is_pinged_to_fifty_in_one_message(pub):
    await opened(pub, pub.dee)
    crowd = [pub.world.user(f"Regular {n}") for n in range(50)]
    for n, user in enumerate(crowd):
        await enter(pub, user, str(1 + n % 2), 1)
    await pub.slash(pub.dee, "pool close")
    await pub.slash(pub.dee, "pool settle", outcome="Yes")
    await pub.wait()
    (notice,) = notices(pub)
    assert notice.pings == {user.mention for user in crowd}
