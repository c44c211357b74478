"""What people type into a pool comes out as they meant it."""

import pytest

from tests.cogs.pools.punting import enter, opened


async def outcomes_of(pub):
    offered = await pub.world.autocomplete(pub.ann, pub.here, "pool enter", "outcome", outcome="")
    return [choice["name"] for choice in offered]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Under 1,500, 1,600 or more", ["Under 1,500", "1,600 or more"]),
        ('"Yes, easily", "No"', ["Yes, easily", "No"]),
        ("“Yes, easily”,“No; never”", ["Yes, easily", "No; never"]),
        ("„Ja, klar“, «Non, merci»", ["Ja, klar", "Non, merci"]),
        ("«Oui, «Non, merci»", ["«Oui", "Non, merci"]),
        ("Rovers,United", ["Rovers", "United"]),
        ("Rovers,United, ", ["Rovers", "United"]),
        ("Yes, easily; No", ["Yes, easily", "No"]),
        ("Yes, easily,\r\n\r\nNo; never", ["Yes, easily", "No; never"]),
        ("12\", 14\", Ann's, Bob's", ['12"', '14"', "Ann's", "Bob's"]),
        ("بله، خیر", ["بله", "خیر"]),
        ("はい、いいえ，1,000", ["はい", "いいえ", "1,000"]),
    ],
)
async def test_outcomes_are_separated_as_they_were_meant(pub, typed, meant):
    await opened(pub, pub.dee, outcomes=typed)
    assert await outcomes_of(pub) == meant


async def test_what_discord_sends_as_a_code_is_shown_by_its_name(pub):
    await pub.configure(time_zone="Europe/Paris")
    role = pub.world.role("Regulars")
    await pub.idle()
    pub.cid.name = "Cid, Esq."
    question = f"Who is in <#{pub.here.id}> at <t:{pub.now:.0f}:t>? <a:cheers:123456789012345678>"
    outcomes = f"{pub.bob.mention}, {pub.cid.mention}, <@&{role.id}>"
    pool = await opened(pub, pub.dee, question=question, outcomes=outcomes)
    assert "Who is in #pub at 1:00 PM? :cheers:" in pool.text.replace("\\", "")
    assert await outcomes_of(pub) == ["Bob", "Cid, Esq.", "Regulars"]
    assert pool.buttons[0].label == "Enter · Bob" and not pool.pings
    for typed in ("Bob", pub.bob.mention):
        assert "on **Bob**" in (await enter(pub, pub.ann, typed, 5)).text


async def test_a_channel_that_the_host_cannot_see_is_not_named(pub):
    staff = pub.world.channel("staff-secrets")
    pub.world.hide(staff, pub.dee)
    await pub.idle()
    assert "secrets" not in (await opened(pub, pub.dee, question=f"<#{staff.id}>?")).text


async def test_a_year_is_shown_as_it_was_typed(pub):
    pool = await opened(pub, pub.dee, kind="closest", entry=10)
    assert "**1900**" in (await enter(pub, pub.ann, guess=1900)).text
    await enter(pub, pub.bob, guess=1966)
    await pub.slash(pub.dee, "pool close")
    await pub.slash(pub.dee, "pool settle", number=1969)
    assert "**1966** · Bob" in pool.text and "**1969**" in pool.text


async def test_the_close_is_spelt_out(pub):
    pool = await opened(pub, pub.dee, closes="saturday 3pm")
    assert f"<t:{pub.now + 27 * 3_600:.0f}:F>" in pool.text
