import asyncio

import pytest

from cogs.art.podium import podium
from cogs.leaderboards import wording
from cogs.leaderboards.champions import announcement
from rules.games import GAMES
from rules.games.game import Feat
from storage import seasons
from storage.leaderboards import Board, Measure, credits
from storage.leaderboards.ranking import RankedPlayer
from storage.players import Person
from tests.acting import labels
from tests.cogs.leaderboards.browsing import forge, pick
from tests.storage.leaderboards.regulars import BOX
from tests.wire import Perm


def listing(message):
    return message.displays[1].splitlines()


async def test_the_first_player_is_on_a_board_at_once(pub):
    assert "Nobody is on this board yet" in (await pub.slash(pub.ann, "leaderboard")).text
    await pub.game(BOX, pub.ann)
    await pub.finish(pub.ann)
    assert "Ann ranks 1 of 1" in (await pub.slash(pub.ann, "leaderboard")).text
    assert "Most tokens" not in (await pub.slash(pub.ann, "leaderboard", game=BOX)).text
    board = await pub.slash(pub.ann, "leaderboard", board="average")
    assert not board.ephemeral and "Average score" in board.text
    (row,) = listing(board)
    assert "🥇 Ann" in row and "?" in row and "provisional, until 10 turns" in board.text


async def test_it_opens_on_this_seasons_league_and_equal_figures_share_a_rank(pub, regulars):
    await regulars.beat(1, 3)
    await regulars.beat(2, 3)
    board = await pub.slash(pub.cid, "leaderboard")
    assert listing(board) == ["🥇 Ann · **3**", "🥇 Bob · **3**", "**3rd Cid · 0**"]
    assert "League · This season" in board.text and "Cid ranks 3 of 3" in board.text
    await regulars.write(seasons.end, regulars.now)
    assert "Wins" in (await pub.slash(pub.cid, "leaderboard")).displays[0]


async def test_somebody_elses_menu_gives_a_private_copy_with_your_own_rank(pub, regulars):
    await regulars.beat(1, 2, ante=10)
    board = await pub.slash(pub.ann, "leaderboard")
    copy = await pick(pub, pub.bob, board, "Net winnings")
    assert copy.ephemeral and "Bob ranks 2 of 2" in copy.text and "−10" in copy.text
    assert board.edits == 0
    assert await pick(pub, pub.bob, copy, "Today") is copy
    assert await pick(pub, pub.ann, board, "Tokens") is board
    assert "Ann · 510" in board.text


async def test_every_menu_leads_to_its_board(pub, regulars):
    await regulars.game(BOX, 1, 2, ante=5)
    await regulars.game(BOX, 1, 2, variant="fecha-a-caixa", scoring="digits")
    board = await pub.slash(pub.ann, "leaderboard")
    for measure in ("Rating", "Net winnings", "Boxes shut", "Wins", "Average score"):
        await pick(pub, pub.ann, board, measure)
        for game in reversed(GAMES.values()):
            if measure == "Boxes shut" and Feat.BOXES_SHUT not in game.feats:
                continue
            assert game.title in (await pick(pub, pub.ann, board, game.title)).displays[0]
        for span in wording.SPANS.values():
            assert f"{measure} · {span}" in (await pick(pub, pub.ann, board, span)).displays[0]
    for rules in [option["label"] for option in board.selects[2]["options"]]:
        assert rules in (await pick(pub, pub.ann, board, rules)).displays[0]
        assert len(listing(board)) == 2


async def test_pages_keep_the_callers_rank_in_view(pub, regulars):
    await regulars.enrol(40, name=lambda number: "_*" * 16)
    entries = [credits.Score(player, Board(Measure.TOKENS), 0) for player in range(1, 45)]
    await regulars.write(credits.add, "pool:1", entries, regulars.now)
    await regulars.beat(2, 1, ante=10)
    board = await pick(pub, pub.ann, await pub.slash(pub.ann, "leaderboard"), "Tokens")
    assert listing(board)[-2:] == ["⋯", "**44th Ann · 490**"]
    assert listing(await pub.press(pub.ann, board, "▶"))[0].startswith("🥈 \\_\\*")
    assert listing(await pub.press(pub.ann, board, "Find me"))[3:] == ["**44th Ann · 490**"]
    assert listing(await pub.press(pub.bob, board, "⏮"))[0] == "**🥇 Bob · 510**"


async def test_names_are_stored_text_and_ping_nobody(pub, regulars):
    await regulars.enrol(2, name={5: "@everyone", 6: "<@&1>"}.get)
    await regulars.beat(5, 6)
    board = await pub.slash(pub.ann, "leaderboard")
    assert listing(board) == ["🥇 \\@everyone · **3**", "2nd \\<\\@&1\\> · **0**"]
    assert not board.pings and "Ann is not on this board" in board.text


@pytest.mark.parametrize("name", ["W" * 32, "漢" * 32, "🎲" * 32, "i" * 32, "\ufdfd" * 32])
@pytest.mark.parametrize(
    ("measure", "figure"),
    [(Measure.WINS, 5), (Measure.NET, -999_999_999), (Measure.AVERAGE, 10111212345678900)],
)
def test_a_row_fits_a_phone(name, measure, figure):
    row = wording.row(
        measure, RankedPlayer(100_000, Person(1, 1, name), figure, provisional=True), moved="▼9"
    )
    assert wording.width(row.replace("*", "")) <= wording.ROW_WIDTH + 1e-6


async def test_the_hall_of_fame_keeps_every_season(pub, regulars):
    board = await pub.press(pub.ann, await pub.slash(pub.ann, "leaderboard"), "Hall of fame")
    assert "No season has ended" in board.text
    for winner in (2, 3):
        await regulars.beat(winner, 1)
        season = await regulars.write(seasons.end, regulars.now)
    said = [getattr(item, "content", "") for item in announcement(season).view.walk_children()]
    assert "Season 2 is over" in "".join(said) and "🥇 Cid · **1**" in "".join(said)
    await pub.press(pub.ann, board, "Leaderboard")
    assert "🥇 Cid" in (await pub.press(pub.ann, board, "Hall of fame")).text
    assert "🥇 Bob" in (await pub.press(pub.ann, board, "Earlier")).text
    assert labels(board) == ["Later", "Leaderboard"]


async def test_forged_views_are_refused(pub):
    board = await pub.slash(pub.ann, "leaderboard")
    for view in ("", "1 never wins//", "1 ever luck//", "1 ever wins/chess/", "1 ever wins"):
        answer = await forge(pub, pub.ann, board, f"pd:top-page:{view}:0:x")
        assert answer.ephemeral and "not a button" in answer.text


async def test_the_board_is_read_while_a_move_is_being_written(pub, regulars):
    await regulars.beat(1, 2)
    async with pub.database.write(pub.server), asyncio.timeout(5):
        assert "🥇 Ann" in (await pub.slash(pub.ann, "leaderboard")).text


async def test_another_server_sees_nothing(pub, regulars):
    await regulars.game(BOX, 1, 2)
    away = pub.world.channel("bar", pub.world.guild("away"))
    assert "Nobody is on" in (await pub.slash(pub.ann, "leaderboard", away)).text
    assert "not played here" in (await pub.slash(pub.ann, "stats", away)).text
    assert "No game has finished" in (await pub.slash(pub.ann, "history", away)).text
    for command in ("history", "verify"):
        assert "no game 1" in (await pub.slash(pub.ann, command, away, game=1)).text


async def test_options_go_straight_to_a_board(pub, regulars):
    await regulars.beat(1, 2, ante=10)
    board = await pub.slash(pub.ann, "leaderboard", board="net", game=BOX, period="week")
    assert board.displays[0] == "### Net winnings · This week\n-# Shut the Box"
    assert listing(board) == ["**🥇 Ann · +10**", "2nd Bob · **−10**"]
    league = await pub.slash(pub.bob, "leaderboard", board="league")
    assert "League · This season" in league.text and listing(league)[0] == "🥇 Ann · **3**"
    boxes = await pub.slash(pub.ann, "leaderboard", board="boxes", game="cant-stop")
    assert "has no boxes to shut" in boxes.text
    tokens = await pub.slash(pub.ann, "leaderboard", board="tokens", game=BOX, period="day")
    assert "Ann · 510" in tokens.text


async def test_rows_show_movement_since_last_week_and_mine_shows_the_gap(pub, regulars):
    for winner, loser in [(1, 2), (1, 2), (2, 3)]:
        await regulars.beat(winner, loser)
    pub.now = regulars.now = pub.now + 7 * 24 * 60 * 60
    for _ in range(4):
        await regulars.beat(2, 4)
    board = await pub.slash(pub.ann, "leaderboard", board="wins")
    assert listing(board) == [
        "🥇 Bob · **5** ▲1",
        "**🥈 Ann · 2** ▼1",
        "3rd Cid · **0**",
        "3rd Dee · **0** 🆕",
    ]
    assert "Ann ranks 2 of 4, **3** from the next place." in board.text
    assert "next place" not in (await pub.slash(pub.bob, "leaderboard")).text


async def test_the_podium_has_those_with_a_medal_and_is_only_for_those_who_want_it(pub, regulars):
    assert not (await pub.slash(pub.ann, "leaderboard")).files
    for winner in (1, 1, 2):
        await regulars.beat(winner, 3)
    board = await pub.slash(pub.ann, "leaderboard", board="wins")
    assert board.files[0].data == podium((1, 2))
    assert "A podium. 1st: Ann, with 2. 2nd: Bob, with 1.'" in str(board.components)
    await pub.prefer(pub.bob, text_board=True)
    assert not (await pub.slash(pub.bob, "leaderboard")).files
    pub.here.bot_permissions &= ~Perm.ATTACH_FILES
    assert not (await pub.slash(pub.ann, "leaderboard")).files
