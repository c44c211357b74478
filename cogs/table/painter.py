"""Keeps each table's one public message up to date."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord import Interaction

from bot.client.undelivered import Asleep, CannotShow
from bot.pubbot import PubBot
from bot.table.yardsticks import Yardsticks
from cogs.kit.messenger import KeptOut
from cogs.kit.painting import Live, LivePainter, best_effort
from cogs.kit.screen import Screen
from cogs.table.asides import Asides
from cogs.table.notices import notice_of
from cogs.table.private_boards import PrivateBoards
from cogs.table.screens import public_screen
from cogs.table.screens.scene import Scene
from cogs.table.tutor import Tutor
from rules.table import Phase, timing
from rules.table.play import idlers
from storage.due.outbox import new_nonce
from storage.table import tables
from storage.table.sitting import Sitting


class Painter(LivePainter[Sitting]):
    kind = tables.KIND

    def __init__(self, bot: PubBot) -> None:
        super().__init__(bot)
        self._landlord = bot.landlord
        self._yardsticks = Yardsticks(bot.database, lambda: bot.workers)
        self._tutor = bot.shared(Tutor)
        self.private_boards = PrivateBoards(bot.landlord, self._tutor)
        self.asides = Asides(bot.now)

    async def load(self, server: int, number: int) -> Sitting:
        return await self._yardsticks.added_to(await self._landlord.look(server, number))

    def screen(
        self,
        item: Sitting,
        pictures: bool,
        *,
        ping: tuple[int, ...] = (),
        role_ping: int | None = None,
    ) -> Screen:
        if pictures != item.can_attach:
            item = replace(item, can_attach=pictures)
        return public_screen(Scene(item, ping=ping, role_ping=role_ping, tutor=self._tutor))

    def gap(self, item: Sitting) -> float:
        return self.messenger.crowd_gap if _is_crowd(item) else 0

    async def redraw(self, item: Live, /) -> None:
        try:
            await super().redraw(item)
        except KeptOut:
            # Each refusal counts towards a ban, and a forgotten lobby is not worth a day of them.
            table = (await self.load(item.server, item.number)).table
            is_forgotten = not table.is_running or timing.gives_way(table, self._bot.now())
            if is_forgotten and table.match is None:
                raise Asleep from None
            raise

    async def after_showing(self, item: Sitting) -> None:
        await self.asides.clear_outdated(item)
        if _is_crowd(item):
            await self.private_boards.catch_up(item)

    async def after_deletion(self, item: Sitting) -> Sitting:
        # Nobody knows how long it has been gone, so whoever is due gets a whole timer.
        await self._bot.redraws.moved(self._key(item), None)
        if item.table.terms.untimed:  # whoever is due could delete it to put off a claim
            return await self.load(item.server, item.number)
        return await self._landlord.catch_up(item.server, item.number, item.table.terms.timer)

    async def answer(self, interaction: Interaction, sitting: Sitting) -> None:
        """The press may have been on a private board."""
        if interaction.message and not interaction.message.flags.ephemeral:
            await super().answer(interaction, await self._yardsticks.added_to(sitting))
            return
        await self.private_boards.answer(interaction, sitting)
        self.messenger.keep_token(interaction)
        if sitting.lags and not sitting.failed_redraws:
            await self.refresh(sitting)

    async def nudge(self, sitting: Sitting) -> None:
        async with self._locks.take(self._key(sitting)) as lock:
            sitting = await self._newest(sitting)
            idle = idlers(sitting.table) if sitting.table.is_running else ()
            # Whoever was away when a night started has a ping of their own.
            ping = tuple(player for player in idle if player not in sitting.table.called)
            ping = await self.to_ping(sitting, ping)
            notice = notice_of(Scene(sitting, ping=ping))
            # Somebody who has just begun their turn must not lose the copy under their finger.
            moves_down = idle or sitting.table.phase is Phase.LOBBY
            # In a chat any new message notifies, so none is sent for those who want no pings.
            if notice or (moves_down and not sitting.table.terms.untimed):
                with suppress(CannotShow):
                    await self._post(
                        lock, sitting, notice, partial(self.screen, sitting, ping=ping)
                    )
                    return
            await self._edit(lock, sitting)

    async def to_ping(self, sitting: Sitting, players: tuple[int, ...]) -> tuple[int, ...]:
        """An untimed table may be played in one sitting, so it spares those who are there."""
        if not sitting.table.terms.untimed:
            return players
        async with self._bot.database.read() as tx:
            return tuple(sorted(await self._landlord.attendance.away(tx, sitting, players)))

    async def post(self, sitting: Sitting) -> None:
        """Put the table at the bottom of its channel if Discord allows it."""
        await best_effort(self.announce(sitting, None, new_nonce()))

    async def announce(self, sitting: Sitting, role: int | None, nonce: str) -> None:
        """Put the table at the bottom of its channel, and ping a role once. Raises CannotShow."""
        if notice := notice_of(Scene(sitting, role_ping=role)):
            await self.post_once(sitting, notice, nonce, partial(self.screen, role_ping=role))
        else:
            await self.repost(sitting)


def _is_crowd(sitting: Sitting) -> bool:
    table = sitting.table
    return table.terms.night or (table.phase is not Phase.LOBBY and table.rules.together)
