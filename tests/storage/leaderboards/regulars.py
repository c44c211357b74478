"""Plays seeded games through the landlord, and reads the boards."""

import itertools
from dataclasses import replace
from random import Random

from bot.kinds import new_context
from bot.table.landlord import Landlord
from bot.visitor import Place, Visitor
from rules.games.coach import Level
from rules.table import actions, play
from rules.table.lobby import next_computer
from storage import players, servers
from storage.leaderboards import Span, calendar, ranking
from tests.pub import NOON

SERVER = 7
BOX = "shut-the-box"
HOUR = 60 * 60


class Regulars:
    """Players are numbered in the order in which they are enrolled."""

    def __init__(self, database, server=SERVER, now=NOON):
        self.database, self.server, self.now, self.random = database, server, now, Random(1)
        self.context = new_context(database, lambda: self.now, lambda: self.random.randbytes(32))
        self.landlord = self.context.contests.of(Landlord)
        self._interactions = itertools.count(1)
        self.channel = 1

    async def enrol(self, how_many, name="Player {}".format):
        async with self.database.write(self.server) as tx:
            first = await servers.next_number(tx, "players", self.server)
            for number in range(first, first + how_many):
                await players.enrol(tx, self.server, number, name(number), self.now)
        return self

    async def newcomer(self, days_old):
        """The number of a player whose Discord account is so old."""
        created = int((self.now - days_old * 24 * HOUR - 1_420_070_400) * 1000)
        user = created << 22 | next(self._interactions)
        return (await self.write(players.enrol, user, "Newcomer", self.now)).number

    async def configure(self, **changes):
        async with self.database.write(self.server) as tx:
            settings = replace(await servers.settings(tx, self.server), **changes)
            await servers.save_settings(tx, self.server, settings)

    async def start(self, game, *seated, bets=(), computers=0, night=False, **options):
        self.now += 3
        async with self.database.read() as tx:
            host = (await players.numbered(tx, self.server, seated))[seated[0]]
        place = Place(self.server, self.channel)
        visitor = Visitor(host.user_id, host.name, place, next(self._interactions))
        sitting = await self.landlord.open(visitor, game, options, night=night)
        async with self.database.write(self.server) as tx:
            everyone = {*seated, *(punter for punter, _, _ in bets)}
            sitting = replace(sitting, people=await players.numbered(tx, self.server, everyone))
            ante = sitting.table.terms.ante
            for action in [
                *(actions.Join(n, next(self._interactions), ante) for n in seated[1:]),
                *(actions.PlaceBet(*bet) for bet in bets),
            ]:
                sitting = await self.landlord.carry_out(tx, sitting, action)
            for _ in range(computers):
                computer = next_computer(sitting.table)
                seating = actions.SeatComputer(seated[0], computer, next(iter(Level)))
                sitting = await self.landlord.carry_out(tx, sitting, seating)
            return await self.landlord.carry_out(tx, sitting, actions.Start(seated[0], 0))

    async def play_on(self, sitting, moves=10_000):
        """At random, and in one transaction, which is much the quicker."""
        async with self.database.write(self.server) as tx:
            for _ in range(moves):
                if not (table := sitting.table).is_running:
                    break
                seat = self.random.choice(sorted(table.game_on.due))
                press = self.random.choice(play.presses(table, seat))
                move = actions.Play(
                    table.seats[seat].player, seat, table.seats[seat].presses, press
                )
                sitting = await self.landlord.carry_out(tx, sitting, move)
        return sitting

    async def act(self, sitting, action):
        return await self.landlord.act(self.server, sitting.number, action)

    async def forfeit(self, sitting, player):
        return await self.act(sitting, actions.Leave(player, may_forfeit=True))

    async def game(self, game, *seated, **options):
        return await self.play_on(await self.start(game, *seated, **options))

    async def walkover(self, winner, loser, game=BOX, **options):
        return await self.forfeit(await self.start(game, winner, loser, **options), loser)

    async def beat(self, winner, *losers, game=BOX, **options):
        """A real win: the others resign once one of them has thrown the dice."""
        sitting = await self.start(game, winner, *losers, **options)
        while not any(sitting.table.game_on.thrown[1:]):
            sitting = await self.play_on(sitting, 1)
        for loser in losers:
            sitting = await self.forfeit(sitting, loser)
        return sitting

    async def page(self, board, span=Span.EVER, **which):
        async with self.database.read() as tx:
            zone = (await servers.settings(tx, self.server)).zone
            period = (await calendar.today(tx, self.server, zone, self.now)).period(span)
            return await ranking.page(tx, self.server, board, span, period, now=self.now, **which)

    async def board(self, board, span=Span.EVER):
        """Every line, as rank, player, figure and whether it is provisional."""
        pages = [await self.page(board, span)]
        pages += [await self.page(board, span, number=n + 1) for n in range(pages[0].last)]
        lines = [line for page in pages for line in page.lines]
        return [(rank, person.number, figure, marked) for rank, person, figure, marked in lines]

    async def figures(self, board, span=Span.EVER):
        return {player: figure for _, player, figure, _ in await self.board(board, span)}

    async def read(self, question, *arguments):
        async with self.database.read() as tx:
            return await question(tx, self.server, *arguments)

    async def write(self, change, *arguments):
        async with self.database.write(self.server) as tx:
            return await change(tx, self.server, *arguments)
