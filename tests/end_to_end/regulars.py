"""Two players who play game after game whatever goes wrong, and remember what they saw."""

import asyncio
import re
from collections import Counter
from contextlib import asynccontextmanager, suppress
from itertools import islice

from rules.pubs import key_of_chat
from rules.table import actions
from rules.tokens import wallet
from storage import ledger, players
from storage.database.engines import open_database
from storage.table import tables
from tests.acting import press, sensible_move, whose_turn
from tests.wire import Impossible, NoAck

ANTE = 1
PATIENCE = 180
"""Seconds: only so that a test which has hung does end."""


def guards(message, verb):
    """The arguments of each button with this verb."""
    parts = [button.custom_id.split(":") for button in message.buttons if button.custom_id]
    return [part[2:] for part in parts if part[1] == verb]


def game_number(message):
    found = re.search(r"Game (\d+) · fair dice", message.text)
    return found and int(found[1])


def live_copies(channel):
    return [m for m in channel.history() if guards(m, "move") or guards(m, "join")]


class Regulars:
    def __init__(self, world, channel, game="shut-the-box"):
        self.world, self.channel, self.game = world, channel, game
        self.players = self.host, self.guest = channel.people or (
            world.user("Ann"),
            world.user("Bob"),
        )
        self.server = channel.guild.id if channel.guild else key_of_chat(channel.id)
        self.offers = {}
        """The moves that were shown, by game, seat and that seat's count of presses."""
        self.winners = {}
        self.presses = 0

    async def play(self, *, until=lambda: False):
        while not until():
            with suppress(NoAck, Impossible):
                await self._press_something()
            self.look()

    async def play_moves(self, moves):
        enough = len(self.offers) + moves
        async with asyncio.timeout(PATIENCE):
            await self.play(until=lambda: len(self.offers) >= enough)

    async def finish_a_game(self):
        self.look()
        enough = len(self.winners) + 1
        async with asyncio.timeout(PATIENCE):
            await self.play(until=lambda: len(self.winners) >= enough)

    def look(self):
        """Note what the channel shows, and return its latest table."""
        tables_from_newest = filter(game_number, reversed(self.channel.history()))  # not pings
        shown = [*islice(tables_from_newest, 4)][::-1]
        for message in shown:
            if moves := guards(message, "move"):
                key, offer = tuple(map(int, moves[0][:3])), [move[3] for move in moves]
                assert self.offers.setdefault(key, offer) == offer, "the dice changed"
            for player in self.players:
                if any(f"{player.name} {won}" in message.text for won in ("wins", "takes the pot")):
                    assert self.winners.setdefault(game_number(message), player) is player
        return max(shown[::-1], key=game_number, default=None)

    async def sweep_up(self):
        """Press each copy of a finished table that still has buttons. Returns how many had."""
        strays = [m for m in live_copies(self.channel) if game_number(m) in self.winners]
        for stray in strays:
            if guards(stray, "join"):
                await press(self.world, self.guest, stray, "Join")  # it may not offer Start
            else:
                await self._move(stray)
            await self.world.until(lambda m=stray: m not in live_copies(self.channel), PATIENCE)
        return len(strays)

    async def check_against(self, database):
        """Every move that they saw is in the log, none is there twice, and each win paid once."""
        self.look()
        server = self.server
        async with database.read() as tx:
            for number in sorted({key[0] for key in self.offers})[-2:]:
                log = [entry.action for entry in await tables.ROWS.log(tx, server, number)]
                plays = [action for action in log if isinstance(action, actions.Play)]
                assert len({(play.seat, play.presses) for play in plays}) == len(plays)
                assert any(isinstance(action, actions.Start) for action in log)
                made = Counter(play.seat for play in plays)
                lost = [k for k in self.offers if k[0] == number and made[k[1]] < k[2]]
                assert not lost, "moves that were shown are not in the log"
            await self._check_wallets(tx, server)

    async def _check_wallets(self, tx, server):
        latest = await tables.last_settled_in(tx, server, self.channel.id)
        assert max(self.winners, default=0) <= (latest.number if latest else 0), "a win was lost"
        winners = {number: winner.id for number, winner in self.winners.items()}
        if latest:  # it may not have been shown yet
            winners.setdefault(latest.number, latest.people[latest.table.winners[0]].user_id)
        for user in self.players:
            if person := await players.find(tx, server, user.id):
                staked = sum((await tables.stakes_of(tx, server, person.number)).values())
                worth = staked + await ledger.balance(tx, server, wallet(person.number))
                won = sum(ANTE if winner == user.id else -ANTE for winner in winners.values())
                assert worth == 500 + won

    async def _press_something(self):
        table, world = self.look(), self.world
        before = self._sight()
        self.presses += 1
        if table is None or game_number(table) in self.winners:
            ties = {"ties": "playoff"} if self.game == "shut-the-box" else {}
            command, timer = f"play {self.game}", {"timer": 3_600} if self.channel.guild else {}
            answer = await world.slash(self.host, self.channel, command, ante=ANTE, **timer, **ties)
            # In a chat, nothing else can show a table that was opened just before a kill.
            if not self.channel.guild and answer.original and "busy" in answer.original.text:
                await world.slash(self.host, self.channel, "table show")
        elif guards(table, "move"):
            await self._move(table)
        elif self.guest.name in table.text or self.guest.mention in table.text:
            await press(world, self.host, table, "Start")
        else:
            await press(world, self.guest, table, "Join")
        with suppress(TimeoutError):
            await world.until(lambda: self._sight() != before, 0.3)

    def _sight(self):
        table = self.look()
        return table and (table.id, table.edits)

    async def _move(self, table):
        """Every fifth move is pressed twice at once."""
        user, button = whose_turn(table, self.players), sensible_move(table).custom_id
        times = 1 + (self.presses % 5 == 0)
        presses = [self.world.press(user, table, button) for _ in range(times)]
        await asyncio.gather(*presses, return_exceptions=True)


@asynccontextmanager
async def playing(pairs):
    """They play on for as long as the block lasts."""
    tasks = [asyncio.create_task(pair.play()) for pair in pairs]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome


async def check_all(url, pairs):
    database = await open_database(str(url), guest=True)
    try:
        for pair in pairs:
            await pair.check_against(database)
    finally:
        await database.close()


async def finish_all(url, pairs):
    await asyncio.gather(*(pair.finish_a_game() for pair in pairs))
    await check_all(url, pairs)
