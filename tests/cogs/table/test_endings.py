"""A table's last message says why it ended, and what the result means."""

import re

import pytest

from cogs.table.painter import Painter
from rules.games.shut_the_box.box import Box
from rules.games.shut_the_box.solver import solved
from tests.acting import labels, make_move, moves_on

BOX = "shut-the-box"


def said(message):
    """With the alt text of its picture."""
    return f"{message.text} {message.components}".lower()


async def solo(pub, game=BOX, **options):
    await pub.game(game, pub.ann, **options)
    return (await pub.finish(pub.ann)).text


async def after_a_roll(pub, game):
    table = await pub.game(game, pub.ann)
    await make_move(pub.world, pub.ann, table)
    await pub.idle()
    return table


def figure_in(result):
    return int(re.search(r"\*\*(\d+) \w+: \w+ \w+ par", result)[1])


async def test_a_solo_game_is_compared_with_the_par_of_its_own_rules(pub):
    result = await solo(pub, tiles=10, rounds=2)
    box = Box(tiles=10)
    par = 2 * solved(box).expected_score(box.at_start)
    assert f"Best play averages {par:.2f} points" in result
    assert ("better than par" in result) == (figure_in(result) < par)


async def test_a_best_is_among_earlier_games_of_the_same_rules_and_length(pub):
    await solo(pub, rounds=2)
    await solo(pub, tiles=10)
    scores = []
    for _ in range(4):
        result = await solo(pub)
        score = figure_in(result)
        if not scores:
            first = pub.table()
            assert "'s best" not in result and "personal best" not in result
        elif score == min(scores):
            assert "equals Ann's best" in result
        else:
            assert f"{'old one was' if score < min(scores) else 'best is'} {min(scores)} " in result
        scores.append(score)
    await pub.restart()
    before, edits = first.text, first.edits
    number = re.search(r"Game (\d+)", before)[1]
    await pub.bot.shared(Painter).refresh(await pub.bot.landlord.look(pub.server, int(number)))
    await pub.idle()
    assert first.text == before and first.edits > edits


async def test_a_resigned_race_is_nobodys_best(pub):
    await after_a_roll(pub, "cant-stop")
    await pub.slash(pub.ann, "table leave")
    result = await solo(pub, "cant-stop", pace="quick")
    assert "turns:" in result and "columns, which ends the game" in result
    assert "'s best" not in result and "personal best" not in result


@pytest.mark.parametrize("game", [BOX, "cant-stop"])
async def test_resigning_alone_is_scored_and_is_no_timeout(pub, game):
    table = await after_a_roll(pub, game)
    assert "scored as it stood" in (await pub.slash(pub.ann, "table leave")).text
    assert "**Ann** resigned" in table.text and " par" not in table.text
    review = await pub.press(pub.ann, table, "Review")
    assert "out of time" not in said(table) + said(review)


@pytest.mark.parametrize(
    ("game", "why"),
    [(BOX, "the lowest score wins"), ("high-rollers", "was first to win 2 games")],
)
async def test_a_result_says_why_its_winner_won(pub, game, why):
    await pub.game(game, pub.ann, pub.bob)
    assert why in (await pub.finish(pub.ann, pub.bob)).text


async def test_a_walkover_is_one_everywhere(pub):
    table = await pub.game(BOX, pub.ann, pub.bob, ante=10)
    await pub.slash(pub.bob, "table leave")
    assert "Ann takes the pot by a walkover" in table.text and "**Bob** resigned" in table.text
    history = (await pub.slash(pub.ann, "history")).text
    assert "walkover" in history and "🏆" not in history + table.text
    assert "No games together" in (await pub.slash(pub.bob, "stats", player=pub.ann)).text


async def test_a_spectators_rematch_is_a_table_of_their_own(pub):
    old = await pub.lobby(BOX, pub.ann, rounds=5)
    for label in ("Add computer", "Start"):
        await pub.press(pub.ann, old, label)
    await pub.slash(pub.ann, "table leave")
    await pub.press(pub.bob, old, "Rematch")
    refusal = await pub.press(pub.ann, old, "Rematch")
    new = pub.table()
    assert refusal.ephemeral and "joined" not in refusal.text
    assert "Bob" in new.text and "🤖" in new.text and "Ann" not in new.text


@pytest.mark.parametrize(
    ("who", "label", "words"),
    [
        ("bob", "Decline", "**Bob** declined **Ann**'s challenge."),
        ("ann", "Leave", "**Ann** withdrew the challenge to **Bob**."),
    ],
)
async def test_a_challenge_says_who_ended_it_and_its_ping_goes(pub, who, label, words):
    table = await pub.lobby(BOX, pub.ann, against=pub.bob)
    await pub.restart()
    assert len(pub.here.history()) == 2
    await pub.press(getattr(pub, who), table, label)
    await pub.wait(1)
    assert words in table.text and pub.here.history() == [table]


async def test_a_nights_badges_come_after_its_podium(pub):
    await pub.slash(pub.ann, "night start", rounds=1)
    await pub.press(pub.bob, pub.table(), "Join")
    await pub.press(pub.ann, pub.table(), "Start")
    await pub.wait()
    for user in pub.ann, pub.bob:
        board = await pub.press(user, pub.table(), "My board")
        while moves_on(board):
            await make_move(pub.world, user, board)
    await pub.wait(5)
    result = pub.table().text
    assert result.index("🥇") < result.lower().index("new badge")


async def test_the_second_game_of_high_rollers_shows_a_fresh_box(pub):
    table = await pub.game("high-rollers", pub.ann, pub.bob)
    while "wins game 1" not in table.text:
        table = await pub.finish(pub.ann, pub.bob, moves=1)
    assert "Pass the dice" in labels(table)
    assert "open tiles: 1, 2, 3, 4, 5, 6, 7, 8, 9. roll or pass" in said(table)
