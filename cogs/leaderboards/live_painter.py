"""Draws each live board, at most once a minute, and only if it would look different."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta

from discord import ui

from bot.due.clock import NotYet
from bot.leaderboards import live_boards
from bot.pubbot import PubBot
from cogs.kit.audience import server_voice
from cogs.kit.painting import LivePainter
from cogs.kit.screen import Screen
from cogs.kit.voice import speaking
from cogs.leaderboards.board_page import BoardPage, read_page
from cogs.leaderboards.board_screen import live_screen
from cogs.leaderboards.view import View
from storage.due.live_messages import Shown
from storage.leaderboards import Measure
from storage.leaderboards import live_boards as rows
from storage.leaderboards.live_boards import LiveBoard
from storage.wallets import set_balances

WALLETS_EVERY = 5 * 60
"""Gifts and `/daily` change a wallet without any result, so its board is looked at this often."""
_NOBODY = "0"


class _Closed(Exception):
    """It was turned off while it waited to be drawn."""


@dataclass(frozen=True)
class FilledBoard(LiveBoard):
    found: BoardPage = field(kw_only=True)


class LiveBoardPainter(LivePainter[FilledBoard]):
    """The minute is kept in the board's row, where `gap` would forget it at a restart."""

    kind = rows.KIND

    def __init__(self, bot: PubBot) -> None:
        super().__init__(bot)
        self._looks: dict[tuple[int, int], int] = {}
        """A hash of what each message shows."""

    async def load(self, server: int, number: int) -> FilledBoard:
        async with self._bot.database.read() as tx:
            if (row := await rows.load(tx, server, number)) is None:
                raise _Closed
            if row.board.measure is Measure.TOKENS and await set_balances.under_way(tx, server):
                raise NotYet
            view = View(_NOBODY, row.board, row.span)
            found = await read_page(tx, server, [view], 0, None, self._bot.now())
        return FilledBoard(**vars(row), found=await found.pictured() if row.can_attach else found)

    def screen(self, item: FilledBoard, pictures: bool) -> Screen:
        found = item.found if pictures else item.found.without_picture()
        with speaking(server_voice(found.settings)):
            return live_screen(found, self._bot.now())

    async def catch_up(self, server: int, number: int) -> None:
        """For the clock, when the message is behind."""
        with suppress(_Closed):
            await self._catch_up(server, number)

    async def after_showing(self, item: FilledBoard) -> None:
        self._looks[item.server, item.number] = _look_of(item)
        await live_boards.note_drawn(self._bot.context, item, self._next_change(item))

    async def look_again(self, server: int, number: int) -> None:
        await self._bot.redraws.save_for(server)
        await live_boards.look_again(self._bot.context, server, number)

    async def give_up(self, server: int, number: int) -> None:
        self.forget(server, number)
        await live_boards.give_up(self._bot.context, server, number)

    async def take_down(self, board: LiveBoard) -> None:
        """Delete the message of a board that has been closed."""
        self.forget(board.server, board.number)
        if board.message:
            await self.messenger.delete(board.server, board.channel, board.message)

    def forget(self, server: int, number: int) -> None:
        """Its next drawing is made even if nothing has changed."""
        self._looks.pop((server, number), None)

    async def _catch_up(self, server: int, number: int) -> None:
        context, redraws, now = self._bot.context, self._bot.redraws, self._bot.now()
        item = await self.load(server, number)
        if now < item.rests_until:
            await live_boards.wait_out_rest(context, item)
            return
        if item.message and self._looks.get((server, number)) == _look_of(item):
            await live_boards.note_unchanged(context, item, self._next_change(item))
            redraws.note_shown(self.kind, Shown(server, number, item.message, item.version, now))
        else:
            await live_boards.note_drawing(context, item)
            self.forget(server, number)
            await redraws.attempt(self._key(item), item.failed_redraws, self.redraw(item))
        await redraws.save_for(server)

    def _next_change(self, item: FilledBoard) -> float:
        """Days, weeks, months and movement all turn at the server's midnight."""
        now, zone = self._bot.now(), item.found.settings.zone
        if item.board.measure is Measure.TOKENS:
            return now + WALLETS_EVERY
        tomorrow = datetime.fromtimestamp(now, zone).date() + timedelta(days=1)
        return datetime.combine(tomorrow, time(), zone).timestamp()


def _look_of(item: FilledBoard) -> int:
    with speaking(server_voice(item.found.settings)):
        parts = live_screen(item.found, 0).view.walk_children()
    return hash(tuple(part.content for part in parts if isinstance(part, ui.TextDisplay)))
