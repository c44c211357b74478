"""Each figure at a table says whose it is, and what."""

import re

from tests.acting import make_move, moves_on

BOX = "shut-the-box"


async def test_a_duels_result_tells_the_last_turns_from_the_totals(pub):
    await pub.prefer(pub.ann, text_board=True)
    await pub.game(BOX, pub.ann, pub.bob, rounds=2, ties="playoff")
    shown = (await pub.finish(pub.ann, pub.bob)).text
    winner, last = re.search(r"🥇 (\w+) · \d+ \+ (\d+) = \*\*\d+\*\* point", shown).groups()
    assert f"Above is **{winner}**'s last turn, which scored {last} point" in shown
    assert f"Last turn: {last}\n" in shown and "Scores" not in shown


async def test_a_first_rounds_score_never_stands_beside_no_score(pub):
    table = await pub.game(BOX, pub.ann, pub.bob, variant="fecha-a-caixa")
    board = await pub.press(pub.ann, table, "My board")
    while moves_on(board):
        await make_move(pub.world, pub.ann, board)
    await pub.wait(1)
    for message in (board, table):
        assert re.search("points?\\*\\*|shut the box", message.text)
        assert "no score" not in message.text
