"""The house rules through the running bot, from the command to the records."""

import pytest

from rules.games.shut_the_box.box import Box
from tests.acting import is_over
from tests.cogs.nights.test_playing import begin, night, play_turn


@pytest.fixture
def every_roll_shuts(monkeypatch):
    monkeypatch.setattr(Box, "closings", lambda box, open_tiles, roll: (open_tiles[::-1],))


async def test_a_shut_box_takes_the_pot_before_the_rival_has_played(pub, every_roll_shuts):
    await pub.game("shut-the-box", pub.ann, pub.bob, ante=10, rounds=5, **{"shut-wins": True})
    await pub.finish(pub.ann, pub.bob, moves=2)
    table = pub.table()
    assert is_over(table) and "shut the box to win" in table.text
    assert sorted([await pub.wallet(pub.ann), await pub.wallet(pub.bob)]) == [490, 510]
    stats = [(await pub.slash(user, "stats")).text for user in (pub.ann, pub.bob)]
    assert sum("a shut box wins" in text for text in stats) == 1


async def test_a_night_ends_with_the_round_in_which_the_box_is_shut(pub, every_roll_shuts):
    await night(pub, pub.ann, pub.bob, opening="3-down", **{"shut-wins": True})
    table = await begin(pub, pub.ann)
    for user in pub.ann, pub.bob:
        await play_turn(pub, user, await pub.press(user, table, "My board"))
    settled = (await pub.bot.landlord.look(pub.server, 1)).table
    assert settled.result.places == (1, 1) and settled.match.position.scores == ((0,), (0,))
    assert pub.table().text.count("0 points · shut the box") == 2
