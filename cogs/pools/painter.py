"""Keeps each pool's one public message up to date, and posts its notices."""

from bot.client import PubBot
from cogs.kit.audience import server_voice
from cogs.kit.messenger import Notice
from cogs.kit.painting import LivePainter
from cogs.kit.screen import Screen
from cogs.kit.voice import speaking, tr, tr_n
from cogs.pools import screen, view
from cogs.pools.view import PoolView
from cogs.table.painter import Painter
from rules.messages import Listed, Moment, Tokens, User
from rules.pools import Why, entries
from storage.outbox import Waiting
from storage.pools import rows
from storage.pools.notices import Occasion, PoolNotice

_LONGEST_QUESTION = 80
_LONGEST_NAME = 16


class PoolPainter(LivePainter[PoolView]):
    kind = rows.KIND

    def __init__(self, bot: PubBot, tables: Painter) -> None:
        super().__init__(bot, tables.messenger)
        self._tables = tables

    async def load(self, server: int, number: int) -> PoolView:
        async with self._bot.database.read() as tx:
            return await view.load(tx, server, number)

    def screen(self, item: PoolView, pictures: bool) -> Screen:
        with speaking(server_voice(item.stored.settings)):
            return screen.public_screen(item)

    def gap(self, item: PoolView) -> float:
        return self._tables.crowd_gap

    async def announce(self, act: PoolNotice, waiting: Waiting) -> None:
        async with self._bot.database.read() as tx:
            stored = await rows.load(tx, waiting.server, act.pool)
            if stored is None or stored.pool.why is Why.UNREACHABLE:
                return
            shown = await view.of(tx, stored, act.players)
        people = [shown.people[player] for player in act.players]
        pings = {p.number: p.user_id for p in people if p.pings and p.user_id}
        names = {
            p.number: User(pings[p.number])
            if p.number in pings
            else f"**{shown.name(p.number, _LONGEST_NAME)}**"
            for p in people
        }
        with speaking(server_voice(stored.settings)):
            words = _words(act.occasion, shown, names, self._bot.now())
        if words:
            notice = Notice(words, tuple(pings.values()))
            await self.messenger.send(stored.server, stored.channel, notice, nonce=waiting.nonce)


def _words(occasion: Occasion, shown: PoolView, names: dict[int, str], now: float) -> str | None:
    """None if it has been overtaken."""
    pool, verdict = shown.pool, shown.pool.verdict
    about = f"**{view.question(pool, _LONGEST_QUESTION)}** {shown.link}"
    match occasion:
        case Occasion.LAST_BETS if pool.terms.closes_at and entries.takes_entries(pool, now):
            news = tr("🔔 Last bets! This pool closes {when}.", when=Moment(pool.terms.closes_at))
        case Occasion.RETURNED:
            news = tr_n(
                "{players}, your entry no longer fits this pool's players or places, "
                "so it has been refunded.",
                "{players}, your entries no longer fit this pool's players or places, "
                "so they have been refunded.",
                len(names),
                players=Listed(names.values()),
            )
        case Occasion.POSTED if pool.is_live and verdict and verdict.pays_at:
            news = tr(
                "⚖️ {players}: the result has been posted as {result}. Press **Agree** or "
                "**Dispute**, or it pays {when}.",
                players=Listed(names.values()),
                result=screen.result(shown),
                when=Moment(verdict.pays_at),
            )
        case Occasion.DISPUTED if pool.is_live:
            news = tr("⚖️ This pool's result is disputed. A moderator with no stake must settle it.")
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
