"""Fills a database through the landlord, with no Discord."""

import asyncio
import itertools
from random import Random

from bot.kinds import new_context
from bot.table.landlord import Landlord
from bot.visitor import Place, Visitor
from rules.table import actions
from rules.table.play import presses
from storage.contests import owed_time
from storage.database import NO_SERVER
from storage.due import heartbeats, live_messages
from storage.due.live_messages import Key, Shown
from storage.table import tables

ids = itertools.count(10**9)


def counting(last):
    """SQL to begin a statement with: `up` has a row for each `n` from 1 to `last`."""
    step = f"SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM up WHERE n < {last}"
    return f"WITH RECURSIVE up (n) AS ({step})"


async def in_batches(jobs):
    """Several at a time, so that they share their commits."""
    while batch := list(itertools.islice(jobs, 32)):
        await asyncio.gather(*batch)


class Stock:
    def __init__(self, database, now):
        self.database, self.now, self.chance = database, now, Random(1)
        self.context = new_context(database, lambda: self.now)
        self.landlord = self.context.contests.of(Landlord)

    async def start(self, server, channel, game="shut-the-box"):
        """A game between two newcomers, shown as far as the database knows."""
        place = Place(server, channel)
        ann, bob = (Visitor(next(ids), name, place, next(ids)) for name in ("Ann", "Bob"))
        number = (await self.landlord.open(ann, game, {"ante": 1})).number
        await self.landlord.press(bob, number, lambda me: actions.Join(me, 1, 1))
        sitting = await self.landlord.press(ann, number, lambda me: actions.Start(me, 2))
        await self._note_shown(sitting)
        return sitting

    async def play(self, server, channel):
        """A whole game."""
        sitting = await self.start(server, channel)
        async with self.database.write(sitting.server) as tx:
            while (table := sitting.table).is_running:
                (index,) = table.match.due
                seat, press = table.seats[index], self.chance.choice(presses(table, index))
                move = actions.Play(seat.player, index, seat.presses, press)
                sitting = await self.landlord.carry_out(tx, sitting, move)
        await self._note_shown(sitting)

    async def shut_down(self):
        async with self.database.write(NO_SERVER) as tx:
            await heartbeats.note(tx, 1, 0, self.now)
        await self.database.close()

    async def _note_shown(self, sitting):
        key = sitting.server, sitting.number
        async with self.database.write(sitting.server) as tx:
            await live_messages.note_message(tx, Key(tables.KIND, *key), 1)
            await owed_time.note_shown(
                tables.ROWS, tx, [Shown(*key, 1, sitting.table.version, self.now)]
            )
