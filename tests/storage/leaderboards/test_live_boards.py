from storage import due, followers, servers
from storage.due import DueRows, Shards
from storage.leaderboards import Board, Measure, Span, live_boards
from storage.leaderboards.changes import Change

SERVER, CHANNEL, NOW = 7, 2**60, 1_000.5
SOURCES = [DueRows(live_boards.KIND, "redraw_at"), live_boards.DUE]


async def test_a_board_falls_behind_rests_and_closes(database):
    async with database.write(SERVER) as tx:
        await servers.ensure(tx, SERVER)
        board = Board(Measure.WINS, "canoga")
        number = await live_boards.add(tx, SERVER, CHANNEL, board, Span.DAY, NOW, can_attach=True)
        await followers.tell(tx, Change(SERVER, NOW))
        await live_boards.note_due(tx, SERVER, number, NOW)
        await live_boards.look_again(tx, SERVER, number, NOW)
        await live_boards.rest(tx, SERVER, number, NOW + 5)
        found = await live_boards.load(tx, SERVER, number)
        assert (found.board, found.channel, found.version) == (board, CHANNEL, 2)
        await live_boards.wait_out_rest(tx, SERVER, number, found.rests_until)
        assert not await due.overdue(tx, SOURCES, Shards(), NOW + 64, 5)
        assert len(await due.overdue(tx, SOURCES, Shards(), NOW + 65, 5)) == 1
        await live_boards.close(tx, SERVER, number, NOW)
        await followers.tell(tx, Change(SERVER, NOW))
        assert not await due.overdue(tx, SOURCES, Shards(), NOW + 999, 5)
        assert await live_boards.load(tx, SERVER, number) is None
