"""`/admin live-board`."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.leaderboards import live_boards
from bot.visitor import Visitor
from cogs.kit.checklist_line import Line, OnTheChecklist
from cogs.kit.moderator_base import ModeratorCog, moderator_of
from cogs.kit.voice import tr
from cogs.leaderboards.choices import CHOICES, GAME_HELP, PERIOD_HELP, view_of
from cogs.leaderboards.live_painter import LiveBoardPainter
from cogs.leaderboards.view import View, has_board
from rules.games import GAMES
from rules.refusal import Refusal
from rules.text.messages import Channel, msg
from storage.due import Shards
from storage.leaderboards import Measure
from storage.leaderboards.live_boards import DUE, in_server


class LiveBoards(ModeratorCog, OnTheChecklist):
    place_in_checklist = 30

    async def cog_load(self) -> None:
        self._boards = painter = LiveBoardPainter(self.bot)
        self._returned: set[int] = set()
        self.bot.redraws.register(painter.kind, painter.catch_up, painter.give_up, can_wait=True)
        self.bot.clock.register(DUE, painter.look_again)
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
        game: str | None = None,
        period: str | None = None,
        off: bool = False,
    ) -> None:
        moderator = moderator_of(interaction)
        if off:
            await self._take_down(interaction, moderator)
        else:
            await self._put_up(interaction, moderator, view_of("", board, game, period))

    async def checklist_line(self, server: int) -> Line:
        purpose = tr("It keeps a leaderboard up to date in a channel.")
        line = Line(tr("A live board"), "admin live-board", purpose)
        async with self.database.read() as tx:
            boards = await in_server(tx, server)
        for board in boards:
            if await line.needs_channel(self.bot, server, board.channel):
                line.set_to.append(tr("There is one in {channel}.", channel=Channel(board.channel)))
        return line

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
        server, place = moderator.server, moderator.place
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
        done, number, old = await live_boards.put_up(self.context, moderator, view.board, view.span)
        if old:
            await self._boards.take_down(old)
        await self._boards.catch_up(server, number)
        advice = tr("You may want to pin it. `/admin live-board off:True` takes it down.")
        await self.confirm(interaction, done, f"-# {advice}")

    async def _take_down(self, interaction: Interaction, moderator: Visitor) -> None:
        done, board = await live_boards.take_down(self.context, moderator)
        await self._boards.take_down(board)
        await self.confirm(interaction, done)


def _may_post(interaction: Interaction, moderator: Visitor) -> bool:
    allowed = interaction.app_permissions
    return allowed.send_messages_in_threads if moderator.place.parent else allowed.send_messages
