"""The pings for somebody who is not watching: a join, and a slow game's reminder and result."""

from collections.abc import Callable, Iterable

from bot.due.clock import NotYet
from bot.table.attendance import GuestJoined
from bot.table.slow_games import (
    SlowGameOver,
    TimeRunningOut,
    note,
    put_off,
    reminder_at,
    waits,
)
from cogs.kit.audience import server_voice
from cogs.kit.messenger import Notice
from cogs.kit.voice import speaking, tr
from cogs.table.base import TableCog
from cogs.table.screens.ending import headline
from cogs.table.screens.scene import Scene
from rules.text.messages import Link, Listed, Moment, User
from storage.due.outbox import Waiting
from storage.table import tables
from storage.table.sitting import Sitting

_SLACK = 60


class SlowGames(TableCog):
    async def cog_load(self) -> None:
        self.landlord.after_each_action.append(note)
        self.bot.outbox.register(TimeRunningOut, self._remind)
        self.bot.outbox.register(GuestJoined, self._tell_host)
        self.bot.outbox.register(SlowGameOver, self._tell_result)

    async def _remind(self, act: TimeRunningOut, waiting: Waiting) -> None:
        if not (sitting := await self._load(waiting, act.table)):
            return
        running = sorted(waits(sitting.table).intersection(act.waits))
        seats = [sitting.table.seats[seat] for seat, _, _ in running]
        if not seats:
            return
        deadline = min(seat.deadline or 0 for seat in seats) + sitting.owed
        if deadline <= self.bot.now():
            raise NotYet  # it is about to be given an outage back, or else to time out
        due_at = reminder_at(sitting.table, deadline)
        if due_at > self.bot.now() + _SLACK and not waiting.read_posts():
            await put_off(self.context, act, waiting, due_at)
            return

        def words(scene: Scene, players: Listed) -> str:
            return tr(
                "{players}, your time at {game} runs out {when}.",
                players=players,
                game=scene.title,
                when=Moment(deadline),
            )

        await self._ping(waiting, sitting, (seat.player for seat in seats), words)

    async def _tell_host(self, act: GuestJoined, waiting: Waiting) -> None:
        sitting = await self._load(waiting, act.table)
        if not (
            sitting
            and sitting.table.is_running
            and {act.host, act.guest} <= {*sitting.table.people}
            and act.host not in sitting.table.asked  # which has a ping of its own
        ):
            return

        def words(scene: Scene, host: Listed) -> str:
            return tr(
                "{host}, **{guest}** has joined your table for {game}.",
                host=host,
                guest=scene.name(act.guest),
                game=scene.title,
            )

        await self._ping(waiting, sitting, [act.host], words)

    async def _tell_result(self, act: SlowGameOver, waiting: Waiting) -> None:
        def words(scene: Scene, players: Listed) -> str:
            if scene.table.result is None:
                return tr(
                    "{players}, your game of {game} was called off.",
                    players=players,
                    game=scene.title,
                )
            over = tr("{players}, your game of {game} is over.", players=players, game=scene.title)
            return f"{over} {headline(scene)}" if scene.table.seats[1:] else over

        if sitting := await self._load(waiting, act.table):
            await self._ping(
                waiting, sitting, await self.painter.to_ping(sitting, act.absent), words
            )

    async def _load(self, waiting: Waiting, number: int) -> Sitting | None:
        async with self.database.read() as tx:
            return await tables.load(tx, waiting.server, number)

    async def _ping(
        self,
        waiting: Waiting,
        sitting: Sitting,
        players: Iterable[int],
        words: Callable[[Scene, Listed], str],
    ) -> None:
        """Nothing is sent if they have all turned pings off."""
        scene = Scene(sitting, ping=tuple(players))
        if not (users := scene.pinged_users):
            return
        with speaking(server_voice(sitting.settings)):
            said = words(scene, Listed(map(User, users)))
        link = Link(sitting.server, sitting.channel, sitting.message)
        notice = Notice(f"{said} {link}", users)
        await self.messenger.send(sitting.server, sitting.channel, notice, nonce=waiting.nonce)
