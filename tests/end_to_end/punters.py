"""People who run pool after pool whatever goes wrong, and remember what they were told."""

import asyncio
import itertools
import re
from contextlib import suppress

from rules.pools import Phase, stakes
from rules.tokens import wallet
from storage import ledger, players
from storage.pools import rows
from tests import acting
from tests.end_to_end.regulars import PATIENCE
from tests.wire import Impossible, NoAck

QUESTION = {"question": "Rain?", "outcomes": "Yes, No"}
CARD = {"question": "Rain?", "kind": "card", "outcomes": "A v B, C v D", "entry": 1}


class Punters:
    def __init__(self, world):
        self.world, self.channel, self.host = world, world.channel(), world.user("Hal")
        self.people = [world.user(name) for name in ("Pam", "Pat", "Peg")]
        self.number = 0
        """Of the latest pool. Those with odd numbers are cards."""
        self.stakes, self.paid = {}, set()
        """What each was told that they had, by pool, and the pools that were said to have paid."""

    async def play(self, *, until=lambda: False):
        for round_ in itertools.count():
            if until():
                return
            with suppress(NoAck, Impossible):
                await self._run_a_pool(round_)

    async def finish_a_pool(self):
        enough = len(self.paid) + 1
        async with asyncio.timeout(PATIENCE):
            await self.play(until=lambda: len(self.paid) >= enough)

    async def check_against(self, database):
        """Every entry and payout that was confirmed is stored, and no token has gone."""
        server = self.channel.guild.id
        async with database.read() as tx:
            count = await tx.value("SELECT COUNT(*) FROM pools WHERE server_id = ?", server)
            pools = {n: (await rows.load(tx, server, n)).pool for n in range(1, count + 1)}
            found = {user: await players.find(tx, server, user.id) for user in self.people}
            found = {user: person.number for user, person in found.items() if person}
            held = sum([await ledger.balance(tx, server, wallet(n)) for n in found.values()])
        for (number, user), stake in self.stakes.items():
            assert pools[number].stake_of(found[user]) >= stake, "an entry was lost"
        assert all(pools[number].phase is Phase.SETTLED for number in self.paid)
        assert held + sum(map(stakes.held, pools.values())) == 500 * len(found)

    async def _run_a_pool(self, round_):
        """It takes up whichever pool a kill interrupted."""
        listed = re.search(r"`(\d+)`", await self._say(self.host, "list"))
        if not listed:
            await self._say(self.host, "open", **(QUESTION if self.number % 2 else CARD))
            return
        number = self.number = int(listed[1])
        await asyncio.gather(*(self._enter(number, n, user) for n, user in enumerate(self.people)))
        await self._say(self.host, "close", pool=number)
        outcome = _answer(number, round_ // 2)
        await self._say(self.host, "settle", pool=number, outcome=outcome)
        for user in self.people:
            listing = (await self.world.slash(user, self.channel, "pool list")).original
            if not (listing and listing.selects):
                return
            copy = (await acting.choose(self.world, user, listing, "Rain?")).original
            answer = copy and (await acting.press(self.world, user, copy, "Agree")).original
            if answer and "been paid" in answer.text:
                self.paid.add(number)

    async def _enter(self, number, index, user):
        with suppress(NoAck, Impossible):
            said = await self._say(
                user, "enter", pool=number, outcome=_answer(number, index), amount=1
            )
            if "You are in" in said:
                self.stakes[number, user] = 1
            if told := re.match(r"You have \*\*(\d+)", said):
                self.stakes[number, user] = int(told[1])

    async def _say(self, user, command, **options):
        action = await self.world.slash(user, self.channel, f"pool {command}", **options)
        return action.original.text if action.original else ""


def _answer(pool, turn):
    return ("1 X", "2 X")[turn % 2] if pool % 2 else str(1 + turn % 2)
