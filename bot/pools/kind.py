"""Pools, as a kind of contest. `rules.pools.payouts` works out who is paid what."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Literal

from bot.contests.engine import Engine
from bot.contests.kind import EventNews, Pages, Words
from bot.pools import admission
from rules.pools import Event, Kind, Outcome, Phase, Pool, actions, entries, timing
from rules.pools.terms import WAITS
from rules.refusal import Refusal
from rules.text.messages import Bold, Listed, Number, msg, msg_n
from rules.tokens import Reason
from storage.database import Transaction
from storage.due import live_messages, outbox
from storage.leaderboards import credits
from storage.pools import audit, counting, notices, personal, returns, rows, tipsters
from storage.pools.rows import StoredPool
from storage.trophies.badges import awarding, deeds

_EVENTS: Mapping[str, Literal["night", "cup"]] = {"tables": "night", "cups": "cup"}
_CALLED_TOGETHER = 60
_WORDS_OUTLAST_A_POOL_BY = 24 * 60 * 60
"""An erased host's words are needed for as long as the result may still have to be posted."""


class NoSuchPool(Refusal):
    code = "no-such-pool"

    def __init__(self) -> None:
        super().__init__(msg("There is no such pool here. `/pool list` shows those running."))


class Pools(Engine[StoredPool, actions.Action, Outcome]):
    rows, layer = rows.ROWS, 2
    words = Words(
        lambda amount, numbers: msg_n(
            "{amount} more staked in pool {pools}",
            "{amount} more staked in pools {pools}",
            len(numbers),
            amount=Bold(Number(amount)),
            pools=Listed(numbers),
        ),
        lambda pool: {
            Reason.BET: msg("Entry in pool {pool}", pool=pool),
            Reason.REFUND: msg("Refund from pool {pool}", pool=pool),
            Reason.BET_PAID: msg("Winnings from pool {pool}", pool=pool),
        },
        lambda pool: msg(
            "You have a stake in pool {pool}, so another moderator must do this.", pool=pool
        ),
    )

    async def load(self, tx: Transaction, server: int, number: int) -> StoredPool | None:
        return await rows.load(tx, server, number)

    def missing(self) -> Refusal:
        return NoSuchPool()

    async def refresh(self, tx: Transaction, stored: StoredPool) -> StoredPool:
        """A pool that 1.1 left running adopts today's rules, and an overdue one closes."""
        if stored.pool.terms.waits is None:
            opened_at = await rows.opened_at(tx, stored.server, stored.number)
            stored = await self.write(tx, stored, actions.Adopt(WAITS, opened_at))
        if entries.is_overdue(stored.pool, self.context.now()):
            stored = await self.write(tx, stored, actions.TimeUp())
        return stored

    async def admit(
        self,
        tx: Transaction,
        before: StoredPool,
        action: actions.Action,
        outcome: Outcome,
        now: float,
    ) -> None:
        if isinstance(action, actions.Enter):
            person = before.people[action.player]
            await admission.check_entry(self.context, tx, before, outcome.pool, person)

    async def record(
        self,
        tx: Transaction,
        before: StoredPool,
        action: actions.Action,
        outcome: Outcome,
        after: StoredPool,
        now: float,
    ) -> StoredPool:
        server, pool = after.server, after.pool
        await rows.save_entries(tx, after, outcome.changed)
        if isinstance(action, actions.Enter) and not before.pool.has_entered(action.player):
            key, entrant = counting.key_of(pool.number), after.people[action.player]
            await credits.note_entry(tx, server, key, entrant, after.settings.zone, now)
        if pool.terms.kind is Kind.CARD and pool.closed_at and not before.pool.closed_at:
            await tipsters.note_close(tx, after, pool.closed_at)
        if pool.phase is Phase.SETTLED:
            await returns.save(tx, server, pool)
            await _award_badges(tx, server, pool, now)
        if not pool.is_running:
            await _count_soon(tx, server, pool.number, now, has_paid=bool(pool.paid))
        await outbox.add_all(tx, server, notices.called_for(before.pool, action, outcome), now)
        if not pool.is_running:
            await self._forget_erased_host(tx, server, pool.number)
        return after

    async def after_write_off(self, tx: Transaction, server: int, number: int) -> None:
        await _count_soon(tx, server, number, self.context.now(), has_paid=False)
        await self._forget_erased_host(tx, server, number)

    async def staked(self, tx: Transaction, server: int, player: int) -> Mapping[int, int]:
        return await personal.staked(tx, server, player)

    async def interests(self, tx: Transaction, server: int, player: int) -> Collection[int]:
        return await personal.interests(tx, server, player)

    def export(self, tx: Transaction, server: int, player: int) -> Mapping[str, Pages]:
        return {"pools": personal.export(tx, server, player)}

    async def erase(self, tx: Transaction, server: int, player: int) -> None:
        """Open entries come back, and closed ones are left to the house."""
        for number in sorted(await personal.part_in(tx, server, player)):
            await self.offer(tx, server, number, actions.Erase(player))
        await personal.forget(tx, server, player)
        # Any pool may also name them as its host, its settler or one of its outcomes.
        for found in await live_messages.open_in(tx, [rows.KIND], server):
            await live_messages.note_behind(tx, found.key, self.context.now())

    async def riding_on(self, tx: Transaction, server: int, kind: str, number: int) -> list[int]:
        event = _EVENTS.get(kind)
        return await rows.live_on(tx, server, Event(event, number)) if event else []

    async def hear(self, tx: Transaction, server: int, event: Event, news: EventNews) -> None:
        for number in await rows.live_on(tx, server, event):
            await self.offer(tx, server, number, news)

    async def whole(self, tx: Transaction, server: int, state: Pool) -> Pool:
        stakes, former = await rows.entries(tx, server, state.number)
        return replace(state, stakes=stakes, former=former)

    async def findings(self, tx: Transaction, server: int, state: Pool) -> list[str]:
        return await audit.findings(tx, server, state)

    async def call_last_bets(self, server: int, number: int) -> StoredPool:
        """One call serves every pool in its channel that would need its own within a minute."""
        async with self.context.database.write(server) as tx:
            first = await self.carry_out(tx, await self.need(tx, server, number), actions.Nudge())
            now = self.context.now()
            others = tuple(
                each.number
                for each in await rows.live(tx, server)
                if each.channel == first.channel
                and each.pool
                and each.pool.nudge_at is not None
                and each.pool.nudge_at <= now + _CALLED_TOGETHER
            )
            for other in others:
                await self.offer(tx, server, other, actions.Nudge(early=True))
            call = notices.PoolNotice(number, notices.Occasion.LAST_BETS, others=others)
            await outbox.add(tx, server, call, now)
            return first

    async def note_late_ping(self, server: int, notice: notices.PoolNotice) -> None:
        """Those who are told of a result late get as long to answer as anybody."""
        async with self.context.database.write(server) as tx:
            stored = await self.current(tx, server, notice.pool)
            if stored and (posted := stored.pool.hearing.posted) and notice.announces(stored.pool):
                again = timing.whole_wait_again(posted, self.context.now())
                await self.unless_stale(tx, stored, again)

    async def count(self, act: counting.CountPool, waiting: outbox.Waiting) -> None:
        """Other writers get their turns between its batches."""
        has_more = True
        while has_more:
            async with self.context.database.write(waiting.server) as tx:
                now = self.context.now()
                has_more = await counting.count_some(tx, waiting.server, act.pool, now)

    async def forget_host(self, act: notices.ForgetHost, waiting: outbox.Waiting) -> None:
        async with self.context.database.write(waiting.server) as tx:
            await personal.forget(tx, waiting.server, act.player)

    async def _forget_erased_host(self, tx: Transaction, server: int, number: int) -> None:
        if host := await personal.erased_host(tx, server, number):
            due_at = self.context.now() + _WORDS_OUTLAST_A_POOL_BY
            await outbox.add(tx, server, notices.ForgetHost(host), due_at)


async def _award_badges(tx: Transaction, server: int, pool: Pool, now: float) -> None:
    """With the payout, so that the pool's message can announce them."""
    if gainers := [player for player, paid in pool.paid.items() if paid > pool.stake_of(player)]:
        done = await deeds.in_pool(tx, server, pool.number, gainers)
        await awarding.award(tx, server, counting.key_of(pool.number), done, now)


async def _count_soon(
    tx: Transaction, server: int, ended: int, now: float, *, has_paid: bool
) -> None:
    """A card that is refunded may leave another of its week to count for Tipsters."""
    chosen = await tipsters.choose(tx, server, ended)
    if number := ended if has_paid else chosen:
        await outbox.add(tx, server, counting.CountPool(number), now)
