"""Names are whole, and a board lists only those who belong on it."""

import pytest

from tests.cogs.daily.playing import erase


@pytest.mark.parametrize("command", ["play shut-the-box", "cup open shut-the-box"])
async def test_a_title_names_its_variant(pub, command):
    shown = await pub.slash(pub.ann, command, variant="double-shutter")
    assert "Shut the Box (Double Shutter)" in shown.text


async def test_history_shows_a_former_player_whole(pub):
    pub.bob.name = "Bartholomew the Bold"
    await pub.game("shut-the-box", pub.ann, pub.bob)
    await pub.slash(pub.bob, "table leave")
    await erase(pub, pub.ann)
    listed = (await pub.slash(pub.bob, "history")).text
    assert "A former player" in listed and "Bartholomew t…" in listed


async def test_a_bet_that_came_back_is_not_on_net_winnings(pub):
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob, ante=10)
    await pub.slash(pub.cid, "bet", player=pub.bob, amount=10)
    await pub.press(pub.ann, table, "Start")
    await pub.slash(pub.bob, "table leave")
    assert await pub.wallet(pub.cid) == 500
    board = (await pub.slash(pub.ann, "leaderboard", board="net")).text
    assert "Bob" in board and "Cid" not in board
