"""How to play, from each place that offers it."""

import pytest

from rules.games import GAMES
from tests.acting import labels
from tests.cogs.nights.test_playing import begin, night

HOW = "How to play"


def enabled(page):
    return [button.label for button in page.buttons if not button.disabled]


async def read_on(pub, user, page):
    """The text of this page, and of all that follow it."""
    texts = [page.text]
    while "Next" in enabled(page):
        await pub.press(user, page, "Next")
        texts.append(page.text)
    return texts


@pytest.mark.parametrize("game", GAMES)
async def test_anybody_can_turn_the_pages_in_private(pub, game):
    table = await pub.lobby(game, pub.ann)
    page = await pub.press(pub.dee, table, HOW)
    assert page.ephemeral and enabled(page) == ["Next", "Full rules"] and "```" not in page.text
    first, *_, before_last, last = await read_on(pub, pub.dee, page)
    assert "How to win" in last and enabled(page) == ["Back", "Full rules"]
    assert (await pub.press(pub.dee, page, "Back")).text == before_last
    assert "At this table" in (await pub.press(pub.dee, page, "Full rules")).text
    assert (await pub.press(pub.dee, page, HOW)).text == first
    assert (await pub.slash(pub.dee, "rules")).text == first
    assert "waiting for players" in table.text


async def test_the_pages_outlast_a_restart_and_their_table(pub):
    table = await pub.game("cant-stop", pub.ann, pub.bob, columns=4, pace="quick")
    page = await pub.press(pub.bob, table, HOW)
    await pub.press(pub.bob, await pub.press(pub.bob, table, "Resign"), "Resign")
    await pub.restart()
    await pub.lobby("cant-stop", pub.ann, pace="normal")
    _, deciding, _, winning = await read_on(pub, pub.bob, page)
    assert "One button does two things" in deciding and "4 columns" in winning


async def test_a_private_board_stays_while_its_player_reads(pub):
    await night(pub, pub.ann, pub.bob, rounds=2)
    assert HOW in labels(pub.table())
    table = await begin(pub, pub.ann)
    board = await pub.press(pub.ann, table, "My board")
    page = await pub.press(pub.ann, board, HOW)
    assert "2 turns" in (await read_on(pub, pub.ann, page))[-1]
    assert labels(board) == ["Roll", HOW] and HOW in labels(table)


@pytest.mark.parametrize("pace", [None, "normal"])
async def test_the_daily_box_is_taught_at_its_players_pace_and_with_no_clock(pub, pace):
    await pub.prefer(pub.ann, pace=pace)
    board = await pub.slash(pub.ann, "play daily")
    page = await pub.press(pub.ann, board, HOW)
    _, rolling, _, winning = await read_on(pub, pub.ann, page)
    assert ("again for you" in rolling) == (pace is None) and "3 turns" in winning
    rules = (await pub.press(pub.ann, page, "Full rules")).text
    assert "3 rounds" in rules and "time runs out" not in rules and "Roll" in labels(board)


async def test_a_reader_of_text_boards_gets_one_on_every_page(pub):
    await pub.prefer(pub.ann, text_board=True)
    page = await pub.slash(pub.ann, "rules", game="cant-stop")
    assert ["```" in text for text in await read_on(pub, pub.ann, page)] == [True] * 4
