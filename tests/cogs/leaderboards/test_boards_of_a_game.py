"""A game offers only the boards that it can fill."""

from storage.leaderboards import Measure, Span
from storage.leaderboards.board_kind import BoardKind, KeptFor
from tests.cogs.leaderboards.browsing import pick


async def test_a_game_with_no_boxes_has_no_board_of_them(pub):
    board = await pick(pub, pub.ann, await pub.slash(pub.ann, "leaderboard"), "Boxes shut")
    assert "Can't Stop" not in str(board.components) and "Shut the Box" in str(board.components)
    await pick(pub, pub.ann, board, "Wins")
    assert "Boxes shut" not in str((await pick(pub, pub.ann, board, "Can't Stop")).components)


async def test_a_board_offers_only_the_menus_that_it_declares(pub, regulars, monkeypatch):
    kind = BoardKind(
        "wins", "Wins", "A note.", KeptFor.NO_GAME, (Span.DAY,), Span.DAY, "{} pints".format
    )
    monkeypatch.setattr(Measure.WINS, "kind", kind)
    await regulars.beat(1, 2)
    board = await pub.slash(pub.ann, "leaderboard", board="wins")
    assert board.displays[0] == "### Wins · Today" and len(board.selects) == 1
    assert "1 pints" in board.text and "A note." in board.text
