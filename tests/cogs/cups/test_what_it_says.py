"""A cup's screens, and those of a pool on it, say what is so."""

import pytest

from cogs.cups.monograms import monograms
from tests.cogs.pools.punting import enter, opened


@pytest.mark.parametrize(
    ("size", "prizes", "shown"),
    [
        (4, "winner", "100 tokens to win"),
        (4, "70/30", "🥇 70 tokens · 🥈 30"),
        (4, "50/30/10/10", "🥇 50 tokens · 🥈 30 · 🥉 10 · 🥉 10"),
        (3, "50/30/10/10", "🥇 46 tokens · 🥈 22 · 🥉 7\n"),
    ],
)
async def test_it_shows_what_each_place_wins(knockout, size, prizes, shown):
    await knockout.start(size, ante=25, prizes=prizes)
    assert shown in knockout.message.text


async def test_a_bar_says_what_becomes_of_their_cup(pub, knockout, mod):
    await knockout.open(4, ante=10)
    had = await pub.wallet(pub.dee)
    before = await pub.slash(mod, "admin bar", player=pub.dee)
    assert "out of cup 1, and get any ante back" in before.text
    await pub.wait(5)
    assert await pub.wallet(pub.dee) == had + 10
    await pub.press(pub.ann, knockout.message, "Start")
    after = await pub.slash(mod, "admin bar", player=pub.bob)
    assert "out of cup 1, and lose" in after.text and "keep any seat" not in after.text
    outsider = await pub.slash(mod, "admin bar", player=pub.world.user("Eve"))
    assert "cup" not in outsider.text and "keep any seat" in outsider.text


async def test_a_sweepstake_says_who_may_enter_and_who_has_no_place_yet(pub, knockout):
    await knockout.open(0)
    pool = await opened(pub, pub.ann, on="cup 1", entry=10)
    assert "0 places" not in pool.text and "Those who are playing cannot enter" in pool.text
    await pub.press(pub.ann, knockout.message, "Join")
    assert "refunded" not in (await enter(pub, pub.bob)).text
    assert "refunded" in (await enter(pub, pub.cid)).text


async def test_a_pick_says_whom_a_player_may_back(pub, knockout):
    await knockout.open(3)
    assert "can only back themselves" in (await opened(pub, pub.ann, on="cup 1")).text


async def test_only_a_name_that_the_bracket_cannot_letter_needs_a_key(pub, knockout):
    pub.dee.name = "دارا"
    await knockout.start(4)
    assert knockout.message.text.count("`") == 2
    assert "`\N{NO-BREAK SPACE}\u2068دارا" in knockout.message.text


def test_no_two_players_share_a_monogram():
    names = ("Ann", "andy", "🔥 Émile", "Sam Hill", "Sam Wood", "Bob", "bob", "12", "Ωμέγα", "")
    assert monograms(names) == ("Ann", "And", "Em", "SH", "SW", None, None, None, None, None)
