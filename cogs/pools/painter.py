"""Keeps each pool's one public message up to date, and posts its notices."""

from bot.pools.kind import Pools
from cogs.kit.audience import server_voice
from cogs.kit.messenger import Notice
from cogs.kit.painting import LivePainter
from cogs.kit.screen import Screen
from cogs.kit.voice import speaking
from cogs.pools import last_bets, notices, screen, view
from cogs.pools.view import PoolView
from rules.pools import Why
from rules.text.messages import User
from storage.due.outbox import Waiting
from storage.pools import rows
from storage.pools.notices import MOST_NAMED, Occasion, PoolNotice

_LONGEST_NAME = 16


class PoolPainter(LivePainter[PoolView]):
    kind = rows.KIND

    async def load(self, server: int, number: int) -> PoolView:
        async with self._bot.database.read() as tx:
            return await view.load(tx, server, number)

    def screen(self, item: PoolView, pictures: bool) -> Screen:
        with speaking(server_voice(item.stored.settings)):
            return screen.public_screen(item)

    def gap(self, item: PoolView) -> float:
        return self.messenger.crowd_gap

    async def announce(self, act: PoolNotice, waiting: Waiting) -> None:
        if act.occasion is Occasion.LAST_BETS:
            await last_bets.call(self._bot, act, waiting)
            return
        async with self._bot.database.read() as tx:
            stored = await rows.load(tx, waiting.server, act.pool)
            if stored is None or stored.pool.why is Why.UNREACHABLE:
                return
            shown = await view.of(tx, stored, act.players)
        people = [shown.people[player] for player in act.players]
        people = [person for person in people if person.user_id]
        if act.players and not people:
            return
        pings = {p.number: p.user_id for p in people if p.pings and p.user_id}
        names = {
            p.number: User(pings[p.number])
            if p.number in pings
            else f"**{shown.name(p.number, _LONGEST_NAME)}**"
            for p in people
        }
        if len(names) > MOST_NAMED:
            names = {player: names[player] for player in pings}
        with speaking(server_voice(stored.settings)):
            words = notices.words(act, shown, names)
            buttons = tuple(filter(None, notices.buttons(act, stored.pool)))
        if words:
            notice = Notice(words, tuple(pings.values()), buttons=buttons)
            await self.messenger.send(stored.server, stored.channel, notice, nonce=waiting.nonce)
        if waiting.failures:
            await self._bot.context.contests.of(Pools).note_late_ping(stored.server, act)
