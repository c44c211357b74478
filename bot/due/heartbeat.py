"""Knows when players could reach the bot, so that nobody is charged for the rest of the time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from storage.database import NO_SERVER, Database, Transaction
from storage.due import Shards, heartbeats

log = logging.getLogger(__name__)

HEARTBEAT = 5
"""Seconds between checks."""

Probe = Callable[[Shards], Awaitable[Shards]]
"""Asks Discord, and returns those of the shards that a press would now get through to."""
OnSilence = Callable[[Transaction, Shards, float, float], Awaitable[None]]
"""Takes when a silence began, and the time now. The first is later if the clock went back.

The transaction has every server's turn.
"""


class Heartbeat:
    """A heartbeat is stored only when Discord has answered. A gap between two is a silence."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._now = database, now
        self.probe: Probe | None = None
        """Without one, as in the demo, Discord is taken to be there."""
        self.on_silence: list[OnSilence] = []
        """Each gives a silence back to its feature's deadlines, along with the heartbeat."""
        self._asked = Shards(1, ())
        self._asked_at = self._started_at = now()
        self._answered = self._asked
        self._heard_at: dict[int, float] = {}
        """For each shard that is in touch."""
        self._one_at_a_time = asyncio.Lock()

    def is_due(self, shards: Shards) -> bool:
        gap = HEARTBEAT if self._answered == shards else 1
        return shards != self._asked or not 0 <= self._now() - self._asked_at < gap

    def in_touch(self, shards: Shards) -> Shards:
        """Those for which a heartbeat has lately been stored."""
        now = self._now()
        lately = {n for n, at in self._heard_at.items() if 0 <= now - at < 3 * HEARTBEAT}
        return Shards(shards.total, tuple(n for n in shards.ids if n in lately))

    @property
    def is_beating(self) -> bool:
        return bool(self.in_touch(self._asked).ids)

    @property
    def discord_answers(self) -> bool:
        return self._answered == self._asked

    async def check(self, shards: Shards) -> None:
        async with self._one_at_a_time:
            await self._check(shards)

    async def confirm(self, server: int, deadline: float) -> bool:
        """Whether a deadline may be enforced: Discord has answered since it passed.

        Any silence before it has by then been given back, so read the deadline again.
        """
        if self.probe is None:
            return True
        async with self._one_at_a_time:
            shard = self._asked.shard_of(server)
            if shard in self._heard_at and self._heard_at[shard] < deadline:
                await self._check(self._asked)
            return shard in self._heard_at and self._heard_at[shard] >= deadline

    async def beat(self, shards: Shards) -> None:
        """Store a heartbeat without asking Discord."""
        self._asked = self._answered = shards
        self._asked_at = self._now()
        await self._store()

    async def _check(self, shards: Shards) -> None:
        asked_at = self._now()
        answered = await self.probe(shards) if self.probe and shards.ids else shards
        self._asked, self._asked_at, self._answered = shards, asked_at, answered
        for shard in self._heard_at.keys() - answered.ids:
            log.warning("Shard %d is out of touch with Discord, so its clocks have stopped.", shard)
            del self._heard_at[shard]
        if answered.ids:
            await self._store()

    async def _store(self) -> None:
        total, ids = self._answered
        async with self._database.write(NO_SERVER) as tx:
            now = self._now()
            for shard in ids:
                # A new database has no heartbeat yet, but may already have tables.
                last = await heartbeats.note(tx, total, shard, now) or self._started_at
                excused = 2 * HEARTBEAT if shard in self._heard_at else 0
                if not 0 <= now - last <= excused:
                    await tx.take_every_turn()
                    for give_back in self.on_silence:
                        await give_back(tx, Shards(total, (shard,)), last, now)
        self._heard_at |= dict.fromkeys(ids, self._asked_at)
