"""One seeded run: many steps with the invariants checked after each, then closing time."""

import asyncio
import hashlib
import itertools
import logging
from collections import Counter, defaultdict, deque
from contextlib import contextmanager
from functools import partial
from random import Random
from unittest.mock import patch

from bot import audit
from bot.due.clock import Clock
from bot.due.redraws import Redraws
from bot.due.retries import LONGEST_RETRY
from bot.kinds import new_context
from bot.me.personal_data import KEPT_AFTER_REMOVAL
from bot.pools.kind import Pools
from bot.pools.timers import PoolTimers
from bot.shop import sales
from bot.table.landlord import Landlord
from bot.table.timers import TableTimers
from rules.refusal import Refusal
from storage import shop
from storage.database import NO_SERVER, Unavailable
from storage.database.engines import open_database
from storage.due import Shards, heartbeats
from storage.table.sitting import Sitting
from tests.simulation import deeds, shortcuts
from tests.simulation.faults import (
    FaultyDatabase,
    FaultyDisplay,
    Killed,
    Planted,
    QuickWorkers,
    Turnstile,
)
from tests.simulation.invariants import Witness
from tests.simulation.outages import suffer_an_outage

OPENING_TIME = 1_800_000_000.0
SERVERS, CHANNELS, CHATS, USERS = 3, 3, 2, 7
AUDIT_EVERY = 10_000
MOST_CLOSING_TICKS = 50_000
"""A table that cannot be shown takes some 300, and a cup replays it ten times in each round."""
UNHURRIED_AFTER = 3_000
"""Closing ticks. What is left by then is cups whose tables cannot be shown. A match that is
queuing behind one looks every minute, so the clock moves on by a whole retry at a time."""


class Failure(Exception):
    """An invariant broke. The text says how to see it again."""


class Pub:
    shards = Shards()

    def __init__(self, url, seed):
        self.url, self.seed, self.rng = url, seed, Random(seed)
        self.now, self.step, self.seen = OPENING_TIME, 0, Counter()
        self.ids = itertools.count(10**17)
        self.channels, self.threads, self.left = {}, defaultdict(list), {}
        for _ in range(SERVERS):
            self.add_server(next(self.ids))
        self.chats = [next(self.ids) for _ in range(CHATS)]
        self.users = [next(self.ids) for _ in range(USERS)]
        self.deleted, self.forbidden = set(), set()
        self.favourite, self.old_presses = None, deque(maxlen=50)
        self.turnstile, self.witness = Turnstile(self.rng), Witness(self.seen, lambda: self.now)
        self.database = FaultyDatabase(None, self.rng, self.turnstile, self.seen)
        self.display, self.workers = FaultyDisplay(self), QuickWorkers(self)
        self.errors, self._ticked, self.outage = [], False, None
        weights = deeds.of_seed(seed)
        # Each seed has a temper of its own, so that rare mixtures come up.
        tempered = [weight * self.rng.choice((0.3, 1, 1, 3)) for weight in weights.values()]
        self.deeds, self._odds = list(weights), list(itertools.accumulate(tempered))

    def add_server(self, server):
        self.channels[server] = [next(self.ids) for _ in range(CHANNELS)]

    async def start_bot(self):
        self.database.real, self.database.killed = await open_database(self.url), False
        self.context = new_context(self.database, lambda: self.now, lambda: self.rng.randbytes(32))
        self.landlord = self.context.contests.of(Landlord)
        self.tokens_until = {}
        """By channel: when the last press's token expires."""
        self.clock = Clock(self.database, self.context.now)
        self.clock.heartbeat.probe = self._probe
        self.redraws = Redraws(self.database, self.context.now, self.clock)
        TableTimers(self.landlord, self.display, self.workers).register(self.clock, self.redraws)
        pools = self.context.contests.of(Pools)
        PoolTimers(pools, deeds.pools.Display(self, pools)).register(self.clock, self.redraws)
        deeds.cups.register(self)
        deeds.daily.register(self)
        self.clock.register(shop.ENDING, partial(sales.expire, self.context))
        self.clock.chores += deeds.chores(self)

    async def _probe(self, shards):
        await self.turnstile.pause()
        return Shards(1, ()) if self.outage else shards

    async def restart(self):
        await self.database.close()
        self.now += self.rng.choices((1, 30, 600, 86_400, 31 * 86_400), (5, 3, 3, 2, 1))[0]
        self.seen["restart"] += 1
        await self.start_bot()

    async def tick(self):
        """The bot has one clock, so a second tick in the same step does nothing."""
        if self._ticked:
            return
        self._ticked = True
        heartbeat = self.clock.heartbeat
        if beats := heartbeat.is_due(self.shards):
            await heartbeat.check(self.shards)
        if not heartbeat.in_touch(self.shards).ids:
            return
        if beats:
            await self.clock.do_chores(self.shards)
        tending = await self.clock.tick(self.shards)
        for result in await asyncio.gather(*tending, return_exceptions=True):
            if result:
                raise result

    async def pass_time(self, seconds):
        """With the bot up all the while, so that none of it is owed back."""
        self.now += seconds
        async with self.database.real.write(NO_SERVER) as tx:
            await heartbeats.note(tx, 1, 0, self.now)

    async def take_step(self):
        rng = self.rng
        self.now += rng.random() / 2
        if self.step % 250 == 1:
            self.database.failure_rate = rng.choice((0, 0.01, 0.03, 0.1))
        if self.database.killed or rng.random() < 0.0005:
            await self.restart()
        if rng.random() < 0.01:
            await suffer_an_outage(self)
        chance = rng.random()
        if rng.random() < 0.02:
            await self.pass_time(rng.choices((25, 130, 1_000, 90_000), (30, 30, 6, 1))[0])
            chance /= 5  # so that the clock is likely to be in this step
        if chance < 0.1:
            await self.race([self.tick])
        elif chance < 0.13:
            await self._twice_at_once(self._deed())
        elif chance < 0.18:
            await self.race([self.tick, *(self._deed() for _ in range(rng.randint(1, 5)))])
        elif callable(deed := self._deed(may_be_several=True)):
            await self._alone(deed)
        else:
            self.seen["pool: a race"] += 1
            await self.race(deed)

    async def close_up(self):
        """Nobody presses anything again. Every table must close, and every stake go home."""
        await self.restart()
        self.database.failure_rate = 0
        self.clock.chores = self.clock.chores[1:]  # no more nights, or there would be no end
        for ticks in range(MOST_CLOSING_TICKS):
            await self.race([self.tick])
            async with self.database.real.read() as tx:
                times = await tx.row(
                    "SELECT MIN(redraw_at), MIN(CASE WHEN failed_redraws = 0 THEN due_at END) "
                    "FROM (SELECT redraw_at, failed_redraws, due_at FROM tables UNION ALL "
                    "SELECT redraw_at, failed_redraws, due_at FROM pools UNION ALL "
                    "SELECT redraw_at, failed_redraws, due_at FROM cups) AS everything"
                )
            if not any(times):
                break
            least = 0.25 if ticks < UNHURRIED_AFTER else LONGEST_RETRY
            await self.pass_time(max(least, min(filter(None, times)) - self.now))
        assert not self.witness.open, f"these tables never close: {list(self.witness.open)}"
        assert not self.witness.pools, f"these pools never end: {list(self.witness.pools)}"
        assert not any(times), "the clock never stops redrawing"
        await deeds.cups.count_endings(self)
        for books in self.witness.books.values():
            assert {kind for kind, _ in +books.balances} <= {"house", "wallet"}

    async def audit(self):
        assert not (found := await audit.problems(self.database.real)), found

    async def digest(self):
        """The same for two runs only if they made the same moves at the same times."""
        async with self.database.real.read() as tx:
            moves = await tx.rows("SELECT * FROM moves ORDER BY server_id, table_number, version")
        return hashlib.sha256(repr(moves).encode()).hexdigest()[:16]

    def together(self, *deeds):
        """Deeds that race each other, and so make a step by themselves."""
        return deeds

    def _deed(self, *, may_be_several=False):
        while not (deed := self.rng.choices(self.deeds, cum_weights=self._odds)[0](self)):
            pass
        return deed if may_be_several or callable(deed) else deed[-1]

    async def _alone(self, deed):
        try:
            result = await deed()
        except (Exception, Killed) as error:
            result = error
        await self._check([result])

    async def _twice_at_once(self, deed):
        results = await self.race([deed, deed, self.tick])
        if getattr(deed, "counts_once", False):
            self.seen["double press"] += 1
            assert any(isinstance(r, BaseException) for r in results[:2]), "a press counted twice"

    async def race(self, runners):
        results = await self.turnstile.race([run() for run in runners])
        await self._check(results)
        return results

    async def _check(self, results):
        for error in [*results, *self.errors]:
            if isinstance(error, Refusal):
                self.seen["refusal"] += 1
            elif isinstance(error, Exception) and not isinstance(error, Unavailable | Planted):
                raise error
        self.errors.clear()
        self._ticked = False
        written, self.database.written = self.database.written - {NO_SERVER}, set()
        answers = [result for result in results if isinstance(result, Sitting)]
        await self.witness.check(self.database.real, written, answers)
        for server in self.witness.purged:
            assert self.now - self.left.get(server, self.now) >= KEPT_AFTER_REMOVAL, "purged early"


async def simulate(url, seed, steps):
    """Play on a blank database. Returns a count of what happened, and a digest of every move."""
    pub = Pub(url, seed)
    with shortcuts.taken(), _noting_errors(pub.errors):
        await pub.start_bot()
        try:
            for pub.step in range(1, steps + 1):
                await pub.take_step()
                if pub.step % AUDIT_EVERY == 0:
                    await pub.audit()
            await pub.close_up()
            await pub.audit()
            return pub.seen, await pub.digest()
        except Exception as error:
            raise Failure(
                f"Seed {seed} failed at step {pub.step}: {error!r}\n"
                f"To see it again: python -m tests.simulation --seed {seed} --steps {pub.step}"
            ) from error
        finally:
            await pub.database.close()


@contextmanager
def _noting_errors(errors):
    """The clock logs an error and carries on, so its log is where its failures show."""

    class Noter(logging.Handler):
        def emit(self, record):
            if record.exc_info:
                errors.append(record.exc_info[1])

    with patch.multiple(logging.getLogger("bot"), handlers=[Noter()], propagate=False):
        yield
