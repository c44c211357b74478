"""A landlord with no Discord, and a clock that the test moves."""

import itertools
from datetime import datetime

from bot import audit
from bot.kinds import new_context
from bot.table.landlord import Landlord
from bot.visitor import Place, Visitor
from bot.wallets import requests
from rules.table import actions, play
from rules.tokens import HOUSE, Reason, Transfer, wallet
from storage import ledger, players, servers
from storage.admin import actions as moderation

SERVER = 7_000_000_001
DAY = 24 * 60 * 60
ANN, BOB, CID = (400_000_000_000_000_000 + n for n in (111, 222, 333))
NAMES = {ANN: "Annabel", BOB: "Roberto", CID: "Cidney"}


def moment(text):
    return datetime.fromisoformat(text).timestamp()


class Till:
    def __init__(self, database, server=SERVER):
        self.database, self.server, self.now = database, server, moment("2027-01-15 12:00Z")
        self.context = new_context(database, lambda: self.now)
        self.landlord = self.context.contests.of(Landlord)
        self._ids = itertools.count(900_000_000_000_000_000)

    def visit(self, user, channel=1):
        return Visitor(user, NAMES.get(user, "Guest"), Place(self.server, channel), next(self._ids))

    async def daily(self, user):
        return (await requests.claim_daily(self.context, self.visit(user))).amount

    async def give(self, user, to, amount):
        await requests.give(self.context, self.visit(user), to, NAMES[to], amount)

    async def balance(self, user):
        return (await requests.statement(self.context, self.visit(user))).balance

    async def grant(self, user, amount, note=""):
        async with self.database.write(self.server) as tx:
            person = await self.context.enrol(tx, self.visit(user))
            grant = Transfer(HOUSE, wallet(person.number), amount, Reason.GRANT)
            key = f"grant:{next(self._ids)}"
            await ledger.post(tx, self.server, grant, key=key, now=self.now, note=note)

    async def bar(self, user, barred=True):
        async with self.database.write(self.server) as tx:
            person = await self.context.enrol(tx, self.visit(user))
            await players.save(tx, self.server, players.Person(**vars(person) | {"barred": barred}))

    async def note(self, user, reason):
        """A moderator's reason for something done to a player."""
        async with self.database.write(self.server) as tx:
            player = (await self.context.enrol(tx, self.visit(user))).number
            action = moderation.Action(
                moderation.ActionKind.BAR, self.now, None, player, reason=reason
            )
            await moderation.record(tx, self.server, action, key=str(next(self._ids)))

    async def configure(self, **settings):
        async with self.database.write(self.server) as tx:
            await servers.save_settings(tx, self.server, servers.ServerSettings(**settings))

    async def lobby(self, host, *guests, ante=10, channel=1, **options):
        typed = {"ante": ante} | {name.replace("_", "-"): v for name, v in options.items()}
        sitting = await self.landlord.open(self.visit(host, channel), "shut-the-box", typed)
        for guest in guests:
            sitting = await self.press(guest, sitting, actions.Join, next(self._ids), ante)
        return sitting

    async def press(self, user, sitting, action, *arguments):
        visitor = self.visit(user, sitting.channel)
        return await self.landlord.press(visitor, sitting.number, lambda me: action(me, *arguments))

    async def win(self, winner, loser, **options):
        """A game that the loser forfeits. For the box, it must be no walkover."""
        sitting = await self.lobby(winner, loser, **options)
        sitting = await self.press(winner, sitting, actions.Start, next(self._ids))
        while (table := sitting.table).terms.for_the_box and not all(table.game_on.thrown):
            (seat,) = table.game_on.due
            move = seat, table.seats[seat].presses, play.presses(table, seat)[0]
            sitting = await self.press((winner, loser)[seat], sitting, actions.Play, *move)
        return await self.press(loser, sitting, actions.Leave, True)

    async def rows(self, table):
        column = "id" if table == "servers" else "server_id"
        async with self.database.read() as tx:
            rows = await tx.rows(f"SELECT * FROM {table} WHERE {column} = ?", self.server)
        return [tuple(row) for row in rows]

    async def everything(self):
        """This server's rows in every SQL table."""
        async with self.database.read() as tx:
            tables = [t for t in await tx.tables() if "server_id" in await tx.columns(t)]
        return {table: await self.rows(table) for table in ["servers", *tables]}

    async def adds_up(self):
        return await audit.problems(self.database) == []
