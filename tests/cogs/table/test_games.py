"""Whole games, from `/play` to the payout."""

import pytest

from rules.games import GAMES
from tests.acting import is_over, labels


@pytest.mark.parametrize("pace", ["normal", "quick"])
@pytest.mark.parametrize("game", GAMES)
async def test_the_winner_takes_the_pot(pub, game, pace):
    ties = {"ties": "playoff"} if game == "shut-the-box" else {}
    table = await pub.game(game, pub.ann, pub.bob, ante=10, pace=pace, **ties)
    assert "Pot **20** tokens" in table.text
    assert await pub.wallet(pub.ann) == await pub.wallet(pub.bob) == 490

    assert await pub.finish(pub.ann, pub.bob) is table
    winner, loser = (pub.ann, pub.bob) if "Ann wins" in table.text else (pub.bob, pub.ann)
    assert f"{winner.name} wins" in table.text
    assert "**+10**" in table.text and "**−10**" in table.text
    assert (await pub.wallet(winner), await pub.wallet(loser)) == (510, 490)
    assert labels(table) == ["Rematch", "Review"]
    assert pub.here.history() == [table]


@pytest.mark.parametrize("game", ["shut-the-box", "cant-stop"])
async def test_starting_alone_gives_the_ante_back(pub, game):
    await pub.game(game, pub.ann, ante=50)
    assert await pub.wallet(pub.ann) == 500
    assert is_over(await pub.finish(pub.ann))
    assert await pub.wallet(pub.ann) == 500
