"""A game offers only the boards that it can fill."""

from tests.cogs.records.browsing import pick


async def test_a_game_with_no_boxes_has_no_board_of_them(pub):
    board = await pick(pub, pub.ann, await pub.slash(pub.ann, "leaderboard"), "Boxes shut")
    board = await pick(pub, pub.ann, board, "Can't Stop")
    assert "has no boxes to shut" in board.text
    assert "Boxes shut" not in str((await pick(pub, pub.ann, board, "Wins")).components)
