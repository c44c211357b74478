"""A server without Discord, for the moderators' logic."""

import itertools

from bot.admin.moderator_actions import Member
from bot.kinds import new_context
from bot.table.landlord import Landlord
from bot.visitor import Place, Visitor
from rules.tokens import wallet
from storage import ledger, players

NOON = 1_800_014_400.0  # Friday 15 January 2027, 12:00 UTC
SERVER = 1 << 22
HERE = Place(SERVER, 10)
MO, ANN, BOB = (Member(10**17 + n, name) for n, name in enumerate(("Mo", "Ann", "Bob")))


class Bar:
    def __init__(self, database):
        self.database, self.now = database, NOON
        self.context = new_context(database, lambda: self.now)
        self.landlord = self.context.contests.of(Landlord)
        self._interactions = itertools.count(1)

    def visit(self, member=MO):
        return Visitor(*member, HERE, next(self._interactions))

    async def read(self, query, *arguments):
        async with self.database.read() as tx:
            return await query(tx, SERVER, *arguments)

    async def wallet(self, member):
        person = await self.read(players.find, member.user_id)
        return await self.read(ledger.balance, wallet(person.number))
