"""`/admin live-board`."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot import action_log
from bot.visitor import Visitor
from cogs.kit.voice import tr
from cogs.moderator_base import ModeratorCog, moderator_of
from cogs.records.choices import CHOICES, GAME_HELP, PERIOD_HELP, view_of
from cogs.records.live_painter import LiveBoardPainter
from cogs.records.view import View, has_board
from rules.games import GAMES
from rules.messages import Channel, Listed, msg, msg_n
from rules.refusal import Refusal
from storage import live_boards
from storage.actions import Kind
from storage.due import Shards
from storage.live_boards import LiveBoard
from storage.standings import Measure

MOST_BOARDS = 5


class LiveBoards(ModeratorCog):
    async def cog_load(self) -> None:
        self._boards = boards = LiveBoardPainter(self.bot, self.messenger)
        self._returned: set[int] = set()
        self.bot.redraws.register(boards.kind, boards.catch_up, boards.give_up)
        self.bot.clock.register(live_boards.DUE, boards.look_again)
        self.bot.clock.chores.append(self._look_round)
        words = msg("Post a live leaderboard here.")
        self.offer("live-board", words, self.live_board)

    @app_commands.describe(
        board=msg("What it ranks. Usually the League."),
        off=msg("Take this channel's down."),
        game=GAME_HELP,
        period=PERIOD_HELP,
    )
    @app_commands.choices(**CHOICES)
    async def live_board(
        self,
        interaction: Interaction,
        board: str = Measure.LEAGUE.value,
        off: bool = False,
        game: str | None = None,
        period: str | None = None,
    ) -> None:
        moderator = moderator_of(interaction)
        if off:
            await self._take_down(interaction, moderator)
        else:
            await self._put_up(interaction, moderator, view_of("", board, game, period))

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._returned.add(shard)

    async def _look_round(self, shards: Shards) -> None:
        """A board that was deleted while its shard was down sent no event. An edit will tell."""
        for shard in self._returned.intersection(shards.ids):
            for key, _, _ in await self.bot.redraws.open_on(Shards(shards.total, (shard,))):
                if key.kind == self._boards.kind:
                    self._boards.forget(key.server, key.number)
                    await self._boards.look_again(key.server, key.number)
            self._returned.discard(shard)

    async def _put_up(self, interaction: Interaction, moderator: Visitor, view: View) -> None:
        server, place, now = moderator.server, moderator.place, self.bot.now()
        measure, game, _ = view.board
        if not has_board(game, measure):
            raise Refusal(
                msg("{game} has no boxes to shut.", game=GAMES[game].title), code="no-such-board"
            )
        if not (_may_post(interaction, moderator) and await self.context.can_reach(place)):
            raise Refusal(
                msg(
                    "The bot cannot post in this channel by itself, so it could not keep a board "
                    "up to date. Choose another, or let the bot in: `/admin check` names any "
                    "permission that it lacks."
                ),
                code="live-board-out-of-reach",
            )
        async with self.context.serving(server) as tx:
            boards = await live_boards.in_server(tx, server)
            if old := _in_channel(boards, place.channel):
                await live_boards.close(tx, server, old.number, now)
            elif len(boards) >= MOST_BOARDS:
                raise _too_many(boards)
            details = {"channel": place.channel}
            done = await action_log.record(self.context, tx, moderator, Kind.LIVE_BOARD, details)
            number = await live_boards.add(
                tx, server, place.channel, view.board, view.span, now, can_attach=place.can_attach
            )
        if old:
            await self._boards.take_down(old)
        await self._boards.catch_up(server, number)
        advice = tr("You may want to pin it. `/admin live-board off:True` takes it down.")
        await self.confirm(interaction, done, f"-# {advice}")

    async def _take_down(self, interaction: Interaction, moderator: Visitor) -> None:
        server = moderator.server
        async with self.context.serving(server) as tx:
            boards = await live_boards.in_server(tx, server)
            if (board := _in_channel(boards, moderator.place.channel)) is None:
                raise _none_here(boards)
            await live_boards.close(tx, server, board.number, self.bot.now())
            details = {"channel": board.channel}
            kind = Kind.LIVE_BOARD_OFF
            done = await action_log.record(self.context, tx, moderator, kind, details)
        await self._boards.take_down(board)
        await self.confirm(interaction, done)


def _may_post(interaction: Interaction, moderator: Visitor) -> bool:
    allowed = interaction.app_permissions
    return allowed.send_messages_in_threads if moderator.place.parent else allowed.send_messages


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
