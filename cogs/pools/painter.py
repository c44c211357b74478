"""Keeps each pool's one public message up to date, and posts its notices."""

from bot.pools.kind import Pools
from cogs.kit import text
from cogs.kit.audience import server_voice
from cogs.kit.messenger import Notice
from cogs.kit.painting import LivePainter
from cogs.kit.screen import Screen
from cogs.kit.voice import speaking, tr, tr_n
from cogs.pools import hearing, last_bets, screen, view
from cogs.pools.view import PoolView
from rules.pools import Why
from rules.text.messages import Listed, Tokens, User
from storage.due.outbox import Waiting
from storage.pools import rows
from storage.pools.notices import Occasion, PoolNotice

_LONGEST_QUESTION = 80
_LONGEST_NAME = 16
_ASKING = (Occasion.POSTED, Occasion.LAPSING)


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
        with speaking(server_voice(stored.settings)):
            words = _words(act, shown, names)
            buttons = hearing.answers(stored.pool) if act.occasion in _ASKING else ()
        if words:
            notice = Notice(words, tuple(pings.values()), buttons=tuple(buttons))
            await self.messenger.send(stored.server, stored.channel, notice, nonce=waiting.nonce)
        if waiting.failures:
            await self._bot.context.contests.of(Pools).note_late_ping(stored.server, act)


def _words(act: PoolNotice, shown: PoolView, names: dict[int, str]) -> str | None:
    """None if it has been overtaken."""
    pool, posted = shown.pool, shown.pool.hearing.posted
    about = f"**{view.question(pool, _LONGEST_QUESTION)}** {shown.link}"
    match act.occasion:
        case Occasion.RETURNED:
            news = tr_n(
                "{players}, your entry no longer fits this pool's players or places, "
                "so it has been refunded.",
                "{players}, your entries no longer fit this pool's players or places, "
                "so they have been refunded.",
                len(names),
                players=Listed(names.values()),
            )
        case Occasion.POSTED if act.announces(pool):
            return text.lines(hearing.status(shown), about, " ".join(names.values()))
        case Occasion.LAPSING if pool.is_running and pool.hearing.warned:
            return text.lines(hearing.lapse(pool), about, " ".join(names.values()))
        case Occasion.RETRACTED if pool.is_running and not posted:
            news = tr("⚖️ The result of this pool has been withdrawn.")
        case Occasion.DISPUTED if pool.is_running and pool.disputed:
            news = hearing.status(shown)
        case Occasion.REFUNDED:
            news = screen.refunded(pool)
        case Occasion.WON:
            won = (
                tr("🏆 {player} gets {amount}", player=name, amount=Tokens(pool.paid[n], bold=True))
                for n, name in names.items()
            )
            heading = tr("🏁 Result: {result}", result=screen.result(shown))
            return "\n".join([heading, about, *won])
        case _:
            return None
    return f"{news}\n{about}"
