"""A database, a display and workers that fail when the seed says so."""

import asyncio
from contextlib import asynccontextmanager, suppress
from functools import partial

from bot.client.undelivered import Asleep, CannotShow, ChannelGone
from cogs.kit.messenger import TOKEN_LIFE
from rules.pubs import is_chat
from storage.database import Database, Unavailable
from storage.due.live_messages import Key, Shown
from storage.table import tables
from tests.simulation.outages import BREAKS_REQUESTS

WRITE_FAULTS = ("statement", "commit", "answer to a commit", "kill", "kill after a commit")
HOPS_TO_REST = 5


class Killed(BaseException):
    """The process has gone: nothing more of it runs."""


class Planted(Exception):
    """A fault of the bot's own making, which the simulation stands in for."""


class Turnstile:
    """Lets racing tasks through one at a time, in an order that the seed decides."""

    def __init__(self, rng):
        self._rng, self._waiting = rng, []
        self._racing, self._inside = False, None

    @asynccontextmanager
    async def turn(self):
        if not self._racing or self._inside is asyncio.current_task():
            yield
            return
        called, left = asyncio.Event(), asyncio.Event()
        self._waiting.append((called, left))
        try:
            await called.wait()
        except asyncio.CancelledError:  # another press has taken this one's move along
            self._waiting.remove((called, left))
            raise
        self._inside = asyncio.current_task()
        try:
            yield
        finally:
            self._inside = None
            left.set()

    async def pause(self):
        """Stands for a wait on the network, during which anything may happen."""
        async with self.turn():
            pass

    async def race(self, runners):
        self._racing = True
        finish = asyncio.gather(*runners, return_exceptions=True)
        while not finish.done():
            for _ in range(HOPS_TO_REST):
                await asyncio.sleep(0)
            if self._waiting:
                called, left = self._waiting.pop(self._rng.randrange(len(self._waiting)))
                called.set()
                await left.wait()
        self._racing = False
        return finish.result()


class FaultyDatabase(Database):
    def __init__(self, real, rng, turnstile, seen):
        self.real, self._rng, self._turnstile, self._seen = real, rng, turnstile, seen
        self.failure_rate, self.killed = 0, False
        self.written = set()
        """The servers whose turn somebody has taken, whatever came of it."""
        self._writer = None

    @asynccontextmanager
    async def write(self, server):
        assert self._writer is not asyncio.current_task(), "writes must not nest"
        async with self._turnstile.turn():
            self._check_alive()
            self.written.add(server)
            failing = self._rng.random() < self.failure_rate
            fault = self._rng.choices(WRITE_FAULTS, (8, 4, 4, 1, 1))[0] if failing else None
            self._writer = asyncio.current_task()
            try:
                async with self.real.write(server) as tx:
                    if fault in ("statement", "kill"):
                        self._spoil(tx, fault)
                    yield tx
                    if fault == "commit":
                        self._fail(fault)
            finally:
                self._writer = None
            if fault in ("answer to a commit", "kill after a commit"):
                self._fail(fault)

    @asynccontextmanager
    async def read(self):
        async with self._turnstile.turn():
            self._check_alive()
            async with self.real.read() as tx:
                yield tx

    async def integrity(self):
        return await self.real.integrity()

    async def close(self):
        await self.real.close()

    def _spoil(self, tx, fault):
        """Fail one of a transaction's statements, often one deep inside a payout."""
        left = int(self._rng.expovariate(1 / 3))

        async def run_or_fail(run, sql, *args):
            nonlocal left
            left -= 1
            if left < 0 and sql != "COMMIT":
                self._fail(fault)
            return await run(sql, *args)

        tx.run, tx.run_soon = partial(run_or_fail, tx.run), partial(run_or_fail, tx.run_soon)

    def _fail(self, fault):
        self._seen[f"fault: {fault}"] += 1
        self.killed |= fault.startswith("kill")
        self._check_alive()
        raise Unavailable(f"a failed {fault}")

    def _check_alive(self):
        if self.killed:
            raise Killed


class FaultyDisplay:
    """Keeps the same books as the painter, and draws nothing."""

    def __init__(self, pub):
        self._pub = pub

    async def redraw(self, sitting):
        await self._show(await self._pub.landlord.look(sitting.server, sitting.number))

    async def nudge(self, sitting):
        await self._show(await self._pub.landlord.look(sitting.server, sitting.number), anew=True)

    async def answer(self, sitting):
        self._pub.tokens_until[sitting.channel] = self._pub.now + TOKEN_LIFE
        with suppress(CannotShow, Unavailable):
            await self._show(sitting)

    async def _show(self, sitting, *, anew=False):
        pub, key = self._pub, (sitting.server, sitting.number)
        await pub.turnstile.pause()
        if is_chat(sitting.server) and pub.tokens_until.get(sitting.channel, 0) < pub.now:
            pub.seen["a chat asleep"] += 1
            raise Asleep
        if pub.outage in BREAKS_REQUESTS:
            raise CannotShow(pub.outage)
        if sitting.channel in pub.deleted:
            raise ChannelGone("Unknown Channel")
        if sitting.channel in pub.forbidden or pub.rng.random() < pub.database.failure_rate:
            raise CannotShow("Missing Access")
        message = sitting.message
        if anew or message is None:
            message = next(pub.ids)
            await pub.redraws.moved(Key(tables.KIND, *key), message)
        pub.redraws.note_shown(tables.KIND, Shown(*key, message, sitting.table.version, pub.now))


class QuickWorkers:
    """Plays at random, and has positions that it always fails on, as a real bug would."""

    def __init__(self, pub):
        self._pub, self._fails_on = pub, set()

    async def choose(self, game, position, seat, level, *, server):
        await self._pub.turnstile.pause()
        if self._pub.rng.random() < self._pub.database.failure_rate / 4:
            self._fails_on.add(repr(position))
        if self._fails_on and repr(position) in self._fails_on:
            raise Planted
        return self._pub.rng.choice(position.moves(seat))
