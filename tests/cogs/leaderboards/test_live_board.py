import pytest

from bot.leaderboards.live_boards import MOST_BOARDS
from storage.leaderboards import hiding, live_boards
from tests.wire import Perm
from tests.wire.model import Channel
from tests.wire.rate_limits import Rate

DAY = 24 * 60 * 60


def boards_in(channel):
    return [message for message in channel.history() if "This board is live" in message.text]


@pytest.fixture(autouse=True)
async def back_room(pub):
    """Where the regulars' tables are, which the clock will draw."""
    pub.world.add_channel(Channel(pub.here.guild, "back-room", id=1))


@pytest.fixture
async def board(pub, mod, regulars):
    answer = await pub.slash(mod, "admin live-board")
    assert answer.ephemeral and "put a live board" in answer.text
    (message,) = boards_in(pub.here)
    return message


async def stored(pub):
    async with pub.database.read() as tx:
        return await live_boards.in_server(tx, pub.server)


async def test_it_shows_the_league_within_a_minute_and_edits_once_a_minute(pub, regulars, board):
    assert "League · This season" in board.text and "Nobody is on" in board.text
    await regulars.beat(1, 2)
    await pub.wait(59)
    await regulars.beat(1, 3)
    assert board.edits == 0
    await pub.wait(1)
    assert board.edits == 1 and "🥇 Ann · **6**" in board.text and board.files
    await regulars.beat(2, 3)
    await pub.wait(59)
    assert board.edits == 1
    await pub.wait(1)
    assert board.edits == 2 and "🥈 Bob · **3**" in board.text


async def test_a_restart_does_not_shorten_the_minute(pub, regulars, board):
    await regulars.beat(1, 2)
    await pub.restart(down_for=10)
    await pub.wait(49)
    assert board.edits == 0
    await pub.wait(1)
    assert board.edits == 1 and "🥇 Ann" in board.text


async def test_it_is_not_edited_for_nothing(pub, regulars, board):
    await regulars.game("shut-the-box", 1)
    await pub.wait(120)
    await pub.wait(DAY)
    assert board.edits == 0


async def test_it_follows_a_player_who_leaves(pub, regulars, board):
    await regulars.beat(1, 2)
    await pub.wait(60)
    await regulars.write(hiding.note_departed, pub.ann.id, pub.now)
    await pub.wait(60)
    assert "Bob" in board.text and "Ann" not in board.text


async def test_time_and_gifts_change_a_board_without_a_result(pub, mod, regulars):
    await regulars.beat(1, 2)
    bar = pub.world.channel("bar", pub.here.guild)
    await pub.slash(mod, "admin live-board", board="wins", period="day")
    await pub.slash(mod, "admin live-board", bar, board="tokens")
    (wins,), (tokens,) = boards_in(pub.here), boards_in(bar)
    assert "🥇 Ann" in wins.text
    await pub.slash(mod, "admin grant", player=pub.bob, amount=7, reason="quiz")
    await pub.wait(300)
    assert "🥇 Bob · **507**" in tokens.text
    await pub.wait(DAY / 2)
    assert "Nobody is on" in wins.text


async def test_a_deleted_board_is_posted_again(pub, board):
    pub.world.delete_message(board)
    await pub.wait(60)
    (again,) = boards_in(pub.here)
    assert again is not board


@pytest.mark.rough
async def test_so_is_one_that_was_deleted_while_the_bot_was_down(pub, board):
    await pub.stop_bot()
    pub.world.delete_message(board)
    await pub.start_bot()
    await pub.wait(60)
    assert len(boards_in(pub.here)) == 1


@pytest.mark.rough
async def test_an_old_message_that_may_not_be_edited_is_replaced(pub, regulars, board):
    pub.world.age_messages(2 * 60 * 60)
    pub.world.rate_limits.old_edits = Rate(0, 3_600)
    await regulars.beat(1, 2)
    await pub.wait(60)
    (fresh,) = boards_in(pub.here)
    assert fresh is not board and "🥇 Ann" in fresh.text
    assert 30046 in [call.code for call in pub.world.calls]


async def test_it_goes_with_its_channel(pub, board):
    pub.world.delete_channel(pub.here)
    await pub.idle()
    assert await stored(pub) == []


async def test_its_buttons_answer_in_private(pub, regulars, board):
    await regulars.beat(1, 2)
    own = await pub.press(pub.bob, board, "Find me")
    assert own.ephemeral and "Bob ranks 2 of 2, **3** from" in own.text
    assert (await pub.press(pub.bob, board, "Hall of fame")).ephemeral and board.edits == 0


async def test_another_takes_its_place_and_off_takes_it_down(pub, mod, regulars, board):
    await pub.slash(mod, "admin live-board", board="net")
    (net,) = boards_in(pub.here)
    assert "Net winnings" in net.text
    bar = pub.world.channel("bar", pub.here.guild)
    assert f"<#{pub.here.id}>" in (await pub.slash(mod, "admin live-board", bar, off=True)).text
    assert "took down" in (await pub.slash(mod, "admin live-board", off=True)).text
    await regulars.beat(1, 2, ante=5)
    await pub.wait(60)
    assert not boards_in(pub.here)
    assert "no live board" in (await pub.slash(mod, "admin live-board", off=True)).text


@pytest.mark.rough
async def test_it_is_refused_where_it_could_not_work(pub, mod):
    answer = await pub.slash(mod, "admin live-board", board="boxes", game="cant-stop")
    assert "no boxes" in answer.text
    hidden, muted = (pub.world.channel(name, pub.here.guild) for name in ("hidden", "muted"))
    hidden.out_of_reach = True
    muted.bot_permissions &= ~Perm.SEND_MESSAGES
    for channel in (hidden, muted):
        assert "cannot post" in (await pub.slash(mod, "admin live-board", channel)).text
    assert await stored(pub) == []


async def test_a_server_has_only_so_many(pub, mod):
    for n in range(MOST_BOARDS):
        await pub.slash(mod, "admin live-board", pub.world.channel(f"c{n}", pub.here.guild))
    assert "which is the most" in (await pub.slash(mod, "admin live-board")).text
