"""Putting live boards up and taking them down, and noting when each may next be drawn."""

from bot import action_log
from bot.action_log import Done
from bot.context import Context
from bot.visitor import Visitor
from rules.refusal import Refusal
from rules.text.messages import Channel, Listed, msg, msg_n
from storage.admin.actions import ActionKind
from storage.leaderboards import Board, Span, live_boards
from storage.leaderboards.live_boards import REST, LiveBoard

MOST_BOARDS = 5


async def put_up(
    context: Context, moderator: Visitor, board: Board, span: Span
) -> tuple[Done, int, LiveBoard | None]:
    """Also returns the new board's number, and the board that it replaces in its channel."""
    server, place, now = moderator.server, moderator.place, context.now()
    async with context.serving(server) as tx:
        boards = await live_boards.in_server(tx, server)
        if old := _in_channel(boards, place.channel):
            await live_boards.close(tx, server, old.number, now)
        elif len(boards) >= MOST_BOARDS:
            raise _too_many(boards)
        details = {"channel": place.channel}
        done = await action_log.record(context, tx, moderator, ActionKind.LIVE_BOARD, details)
        number = await live_boards.add(
            tx, server, place.channel, board, span, now, can_attach=place.can_attach
        )
    return done, number, old


async def take_down(context: Context, moderator: Visitor) -> tuple[Done, LiveBoard]:
    server = moderator.server
    async with context.serving(server) as tx:
        boards = await live_boards.in_server(tx, server)
        if (board := _in_channel(boards, moderator.place.channel)) is None:
            raise _none_here(boards)
        await live_boards.close(tx, server, board.number, context.now())
        details = {"channel": board.channel}
        done = await action_log.record(context, tx, moderator, ActionKind.LIVE_BOARD_OFF, details)
    return done, board


async def give_up(context: Context, server: int, number: int) -> None:
    async with context.database.write(server) as tx:
        await live_boards.close(tx, server, number, context.now())


async def look_again(context: Context, server: int, number: int) -> None:
    async with context.database.write(server) as tx:
        await live_boards.look_again(tx, server, number, context.now())


async def wait_out_rest(context: Context, board: LiveBoard) -> None:
    # The system's clock may have been set back since the rest began.
    until = min(board.rests_until, context.now() + REST)
    async with context.database.write(board.server) as tx:
        await live_boards.wait_out_rest(tx, board.server, board.number, until)


async def note_unchanged(context: Context, board: LiveBoard, next_change: float) -> None:
    async with context.database.write(board.server) as tx:
        await live_boards.note_due(tx, board.server, board.number, next_change)


async def note_drawing(context: Context, board: LiveBoard) -> None:
    """Its rest begins before the edit as well as after it, in case the bot dies in between."""
    async with context.database.write(board.server) as tx:
        await live_boards.rest(tx, board.server, board.number, context.now())


async def note_drawn(context: Context, board: LiveBoard, next_change: float) -> None:
    async with context.database.write(board.server) as tx:
        await live_boards.rest(tx, board.server, board.number, context.now())
        await live_boards.note_due(tx, board.server, board.number, next_change)


def _in_channel(boards: list[LiveBoard], channel: int) -> LiveBoard | None:
    return next((board for board in boards if board.channel == channel), None)


def _too_many(boards: list[LiveBoard]) -> Refusal:
    return Refusal(
        msg_n(
            "This server has {count} live board, which is the most. It is in {channels}.",
            "This server has {count} live boards, which is the most. They are in {channels}.",
            len(boards),
            channels=Listed(Channel(board.channel) for board in boards),
        ),
        code="too-many-live-boards",
    )


def _none_here(boards: list[LiveBoard]) -> Refusal:
    if not boards:
        return Refusal(msg("This server has no live board."), code="no-live-board")
    return Refusal(
        msg(
            "This channel has no live board. Use this in {channels}.",
            channels=Listed((Channel(board.channel) for board in boards), "or"),
        ),
        code="no-live-board-here",
    )
