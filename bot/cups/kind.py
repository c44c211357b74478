"""Cups, as a kind of contest. Their matches are ordinary tables, whose news they follow."""

from collections.abc import Collection, Iterator, Mapping

from bot.contests.admission import check_affordable, check_ante, check_not_barred
from bot.contests.engine import Engine
from bot.contests.kind import EventNews, Offer, Pages, Words
from bot.context import Context
from bot.cups.matches import as_action, is_contested
from bot.table.kind import Tables
from bot.table.news import Happening, News
from rules import pools as pool_rules
from rules import table as table_rules
from rules.contest import Cause
from rules.cups import Cup, Outcome, Phase, Release, Why, actions
from rules.pools import Event
from rules.refusal import Refusal
from rules.text.messages import Bold, Listed, Number, msg, msg_n
from rules.tokens import Reason
from storage.cups import audit, finding, personal, rows, scoring, waking
from storage.cups.notices import CupEnded
from storage.cups.rows import StoredCup
from storage.database import Transaction
from storage.due import outbox
from storage.table import tables

_CALLED_OFF = pool_rules.actions.CallOff(pool_rules.Why.EVENT_CALLED_OFF)


def no_such_cup() -> Refusal:
    return Refusal(msg("This server has no such cup."), code="no-such-cup")


class Cups(Engine[StoredCup, actions.Action, Outcome]):
    rows, layer = rows.ROWS, 1
    words = Words(
        lambda amount, numbers: msg_n(
            "{amount} more staked in cup {cups}",
            "{amount} more staked in cups {cups}",
            len(numbers),
            amount=Bold(Number(amount)),
            cups=Listed(numbers),
        ),
        lambda cup: {
            Reason.ANTE: msg("Ante in cup {cup}", cup=cup),
            Reason.REFUND: msg("Refund from cup {cup}", cup=cup),
            Reason.PRIZE: msg("Prize in cup {cup}", cup=cup),
        },
        lambda cup: msg("You have entered cup {cup}, so another moderator must do this.", cup=cup),
    )

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tables = context.contests.of(Tables)
        self._tables.listen(self._follow_table)

    async def load(self, tx: Transaction, server: int, number: int) -> StoredCup | None:
        return await rows.load(tx, server, number)

    def missing(self) -> Refusal:
        return no_such_cup()

    async def refresh(self, tx: Transaction, stored: StoredCup) -> StoredCup:
        """It is rid of anyone who may not play."""
        for player in stored.cup.players:
            if stored.people[player].hidden and player not in stored.cup.gone:
                removal = actions.Remove(player, contested=await is_contested(tx, stored, player))
                stored = await self.unless_stale(tx, stored, removal)
        return stored

    async def admit(
        self,
        tx: Transaction,
        before: StoredCup,
        action: actions.Action,
        outcome: Outcome,
        now: float,
    ) -> None:
        if isinstance(action, actions.Join):
            person, ante = before.people[action.player], before.cup.terms.ante
            check_not_barred(person)
            check_ante(before.settings, ante)
            await check_affordable(self.context, tx, before.server, before.settings, person, ante)

    async def record(
        self,
        tx: Transaction,
        before: StoredCup,
        action: actions.Action,
        outcome: Outcome,
        after: StoredCup,
        now: float,
    ) -> StoredCup:
        server, cup = after.server, after.cup
        await rows.save_entries(tx, server, before.cup, cup)
        await rows.save_tables(tx, server, before.cup, cup)
        for release in outcome.released:
            await self._close_table(tx, server, release)
        await scoring.count(tx, server, outcome, now)
        for news in _news_for_pools(before.cup, cup):
            await self.context.contests.tell(tx, server, Event("cup", cup.number), news)
        if not cup.is_running and cup.why not in (Why.CANCELLED, Why.UNREACHABLE):
            await outbox.add(tx, server, CupEnded(cup.number), now)
        return after

    async def after_write_off(self, tx: Transaction, server: int, number: int) -> None:
        """Any games that are in play go on as ordinary ones."""
        await rows.let_go_of_tables(tx, server, number)
        await self.context.contests.tell(tx, server, Event("cup", number), _CALLED_OFF)

    async def staked(self, tx: Transaction, server: int, player: int) -> Mapping[int, int]:
        return await personal.staked(tx, server, player)

    async def interests(self, tx: Transaction, server: int, player: int) -> Collection[int]:
        return await personal.interests(tx, server, player)

    def export(self, tx: Transaction, server: int, player: int) -> Mapping[str, Pages]:
        return {"cups": personal.export(tx, server, player)}

    async def erase(self, tx: Transaction, server: int, player: int) -> None:
        """An ante comes back only if the draw has not been made."""
        await personal.stop_naming(tx, server, player, self.context.now())
        for number in await personal.interests(tx, server, player):
            await self.offer(tx, server, number, actions.Remove(player, erased=True))

    async def riding_on(self, tx: Transaction, server: int, kind: str, number: int) -> list[int]:
        cup = await rows.at_table(tx, server, number) if kind == tables.KIND else None
        return [cup] if cup else []

    async def offers(self, tx: Transaction, server: int) -> list[Offer]:
        return [
            Offer(Event("cup", cup.number), channel, cup.players)
            for cup, channel, *_ in await finding.still_open(tx, server)
            if not cup.seeds
        ]

    async def findings(self, tx: Transaction, server: int, state: Cup) -> list[str]:
        return await audit.findings(tx, server, state)

    async def _follow_table(self, tx: Transaction, news: News) -> None:
        server = news.server
        if news.what is Happening.STARTED:
            return
        if news.what is Happening.CLOSED:
            await waking.table_closed(tx, server, self.context.now())
        if news.sitting and not news.sitting.table.terms.in_match:
            return
        number = await rows.at_table(tx, server, news.number)
        stored = await self.current(tx, server, number) if number else None
        if stored is None or (match := stored.cup.match_at(news.number)) is None:
            return
        if news.sitting and news.sitting.table.why is table_rules.Why.UNREACHABLE:
            if news.sitting.channel == stored.channel:
                await self._give_up_channel(tx, stored)
                return
            stored = await rows.note_thread(tx, stored, match.number, None)
        await self.unless_stale(tx, stored, as_action(news))

    async def _give_up_channel(self, tx: Transaction, stored: StoredCup) -> None:
        """It took no table for a day. Each cup that is queuing for it would try as long again."""
        for cup, channel, *_ in await finding.still_open(tx, stored.server):
            if cup.number == stored.number or (channel == stored.channel and cup.queue):
                await self.refund(tx, stored.server, cup.number, Cause.UNREACHABLE)

    async def _close_table(self, tx: Transaction, server: int, release: Release) -> None:
        sitting = await self._tables.load_or_write_off(tx, server, release.table)
        if sitting and sitting.table.is_running:
            action: table_rules.actions.Action = table_rules.actions.CallOff(
                table_rules.Why.NOT_NEEDED
            )
            if release.forfeits and sitting.table.match:
                action = table_rules.actions.Leave(release.forfeits, may_forfeit=True)
            await self._tables.write(tx, sitting, action)


def _news_for_pools(before: Cup, cup: Cup) -> Iterator[EventNews]:
    if cup.players != before.players:
        yield pool_rules.actions.PlayersChanged(cup.players)
    if cup.seeds and not before.seeds:
        yield pool_rules.actions.EventStarted(int(cup.salt[:15], 16))
    if cup.phase is Phase.SETTLED:
        yield pool_rules.actions.EventFinished((cup.champion,) if cup.champion else ())
    elif cup.phase is Phase.CALLED_OFF:
        yield _CALLED_OFF
