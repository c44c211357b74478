"""A person's first game of each kind: its lines of help, and its hints."""

import json

import pytest

from bot import audit
from rules.games import GAMES
from storage import players
from tests.acting import is_over, labels, make_move, whose_turn
from tests.keepsake.opening import open_keepsake

BOX = "shut-the-box"


def tips_on(message):
    return [line for line in message.text.splitlines() if line.startswith("🔰")]


async def tips_seen(pub, table, people, moves=40):
    """By Ann, in order."""
    seen = []
    for _ in range(moves):
        if is_over(table):
            break
        user = whose_turn(table, people)
        assert len(tips_on(table)) <= 1
        seen += tips_on(table) if user is pub.ann else []
        await make_move(pub.world, user, table)
    return seen


async def at_a_choice(pub, **options):
    table = await pub.game(BOX, pub.ann, **options)
    while "Hint" not in labels(table):
        await make_move(pub.world, pub.ann, table)
    return table


@pytest.mark.parametrize("pace", ["normal", "quick"])
@pytest.mark.parametrize("game", GAMES)
async def test_each_kind_of_decision_is_explained_once(pub, game, pace):
    for user in pub.ann, pub.bob:
        await pub.prefer(user, text_board=True)
    table = await pub.game(game, pub.ann, pub.bob, pace=pace)
    seen = await tips_seen(pub, table, [pub.ann, pub.bob], moves=24)
    assert len(seen) == len(set(seen)) >= 2
    if pace == "normal":
        assert not any("button also rolls" in tip or "Then it rolls" in tip for tip in seen)


async def test_a_redraw_keeps_its_line_and_a_second_game_has_none(pub):
    table = await at_a_choice(pub, pace="quick")
    (tip,) = tips_on(table)
    assert "add up to the roll. The button also rolls again" in tip
    assert tips_on(await pub.slash(pub.ann, "table show")) == [tip]
    await pub.finish(pub.ann)
    await pub.restart()
    assert await tips_seen(pub, await pub.game(BOX, pub.ann), [pub.ann]) == []
    assert tips_on(await pub.game("cant-stop", pub.ann))


async def test_a_private_board_teaches_only_the_newcomer(pub):
    await pub.prefer(pub.bob, finished=(BOX,))
    night = await pub.slash(pub.ann, "night start")
    await pub.press(pub.bob, night, "Join")
    await pub.press(pub.ann, night, "Start")
    assert tips_on(await pub.press(pub.ann, pub.table(), "My board"))
    assert not tips_on(await pub.press(pub.bob, pub.table(), "My board"))


async def test_only_the_first_daily_box_teaches(pub):
    board = await pub.slash(pub.ann, "play daily")
    assert tips_on(board)
    while "👉" in board.text:
        await make_move(pub.world, pub.ann, board)
    await pub.wait(86_400)
    assert not tips_on(await pub.slash(pub.ann, "play daily"))


@pytest.mark.parametrize("resigns", [False, True])
async def test_a_hint_just_helps_in_the_first_game_and_never_again(pub, resigns):
    table = await at_a_choice(pub)
    hint = await pub.press(pub.ann, table, "Hint")
    assert "Best:" in hint.text and "this game counts on no leaderboard" in hint.text
    if resigns:
        question = await pub.press(pub.ann, table, "Resign")
        assert "count on no leaderboard" in question.text
        await pub.press(pub.ann, question, "Resign")
    assert "first hint" not in (await pub.finish(pub.ann)).text
    async with pub.database.read() as tx:
        assert await tx.rows("SELECT hinted, before_hint FROM results") == [(1, 0)]
    assert await audit.problems(pub.database) == []
    warning = await pub.press(pub.ann, await at_a_choice(pub), "Hint")
    assert "scored as it stands" in warning.text


async def test_what_was_finished_is_exported_and_erased(pub):
    await pub.game(BOX, pub.ann)
    await pub.finish(pub.ann)
    export = await pub.slash(pub.ann, "me export")
    assert json.loads(export.files[0].data)["player"]["finished"] == [BOX]
    await pub.press(pub.ann, await pub.slash(pub.ann, "me erase"), "Erase my data")
    async with pub.database.read() as tx:
        assert (await players.numbered(tx, pub.server, [1]))[1].finished == ()


async def test_an_upgrade_knows_who_has_played_what(sqlite_url):
    async with open_keepsake(sqlite_url) as database, database.read() as tx:
        played = await tx.rows(
            "SELECT DISTINCT results.server_id, player, game FROM results JOIN players "
            "ON players.server_id = results.server_id AND number = player "
            "WHERE place IS NOT NULL AND user_id IS NOT NULL"
        )
        rows = await tx.rows("SELECT server_id, number, finished FROM players")
    finished = {(server, player, game) for server, player, games in rows for game in games.split()}
    assert played and finished == set(map(tuple, played))
