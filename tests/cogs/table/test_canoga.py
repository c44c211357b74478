"""What Canoga adds to the tests that run over every game."""

import re

from discord import ButtonStyle, ComponentType

from tests.acting import labels
from tests.cogs.leaderboards.browsing import pick
from tests.wire.messages import walk


async def test_the_house_stakes_the_expert_and_the_match_is_reviewed(pub):
    table = await pub.lobby("canoga", pub.ann, ante=20, pace="quick")
    await pub.press(pub.ann, table, "Add computer")
    assert "Pot **40**" in table.text and "Expert" in table.text
    await pub.press(pub.ann, table, "Start")
    await pub.finish(pub.ann, moves=6)
    await pub.restart()
    table = await pub.finish(pub.ann)
    assert await pub.wallet(pub.ann) == (520 if "Ann wins" in table.text else 480)
    assert "Review" in labels(table)
    review = await pub.press(pub.ann, table, "Review")
    own = review.text
    await pub.world.select(pub.ann, review, "1")
    await pub.idle()
    assert sorted(re.findall(r"began at (\d+)%", own + review.text)) == ["45", "55"]
    assert "no costly decision" in review.text and "no costly decision" not in own


async def test_reopening_has_rows_and_a_colour_of_its_own(pub):
    table = await pub.game("canoga", pub.ann, pub.bob)
    while "shut or reopen" not in table.text:
        await pub.finish(pub.ann, pub.bob, moves=1)
    kinds = {
        frozenset(("Reopen" in part["label"], part["style"]) for part in row["components"])
        for row in walk(table.components)
        if row["type"] == ComponentType.action_row.value and ":move:" in str(row)
    }
    shutting, reopening = (False, ButtonStyle.primary.value), (True, ButtonStyle.danger.value)
    assert kinds == {frozenset([shutting]), frozenset([reopening])}


async def test_a_match_is_rated(pub, monkeypatch):
    monkeypatch.setattr("rules.games.canoga.rules._GAMES_TO_WIN", 1)
    await pub.game("canoga", pub.ann, pub.bob, pace="quick")
    await pub.finish(pub.ann, pub.bob)
    board = await pub.slash(pub.cid, "leaderboard")
    for choice in ("Rating", "Canoga"):
        await pick(pub, pub.cid, board, choice)
    assert all(word in board.text for word in ("Rating", "Canoga", "Ann", "Bob"))


async def test_the_rules_and_the_odds_can_be_asked_for(pub):
    pages = await pub.slash(pub.ann, "rules", game="canoga")
    rules = (await pub.press(pub.ann, pages, "Full rules")).text
    assert "reopen" in rules and "you lose that game" in rules
    odds = await pub.slash(pub.ann, "odds", game="canoga", open="4 7 8 9 / 2 4 5 9")
    assert "42.64%" in odds.text
