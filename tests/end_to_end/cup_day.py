"""People who play a cup in its threads as fast as they can. The test and the benchmark share it."""

import asyncio
import time
from contextlib import suppress

from tests.acting import labels, press, sensible_move, whose_turn
from tests.wire import Impossible, NoAck

PAUSE = 0.05


class CupDay:
    def __init__(self, world, channel, size):
        self.world, self.channel = world, channel
        self.players = [world.user(f"Player {number:02}") for number in range(size)]
        self.last_move = {}
        """When each player's match last had a press."""
        self.waits = {}
        """By pair, for later rounds: from the last move before a match to its table's showing."""

    async def start(self, **options):
        host, world = self.players[0], self.world
        options = {"pace": "quick", **options}
        cup = (await world.slash(host, self.channel, "cup open shut-the-box", **options)).message
        for player in self.players:
            await press(world, player, cup, "Join")
        await world.until(lambda: f"{len(self.players)} of 64" in cup.text, 30)
        await press(world, host, cup, "Start")

    @property
    def is_over(self):
        return any("wins the cup" in message.text for message in self.channel.history())

    async def play(self):
        """Until the cup is over. It can be cancelled, and called again."""
        watched = {}
        async with asyncio.TaskGroup() as group:
            while not self.is_over:
                for thread in self.channel.guild.channels:
                    if thread.parent is self.channel and thread.id not in watched:
                        watched[thread.id] = group.create_task(self._play_in(thread))
                await asyncio.sleep(PAUSE)
            for task in watched.values():
                task.cancel()

    async def _play_in(self, thread):
        while True:
            pressed = await self._press_in(thread)
            await asyncio.sleep(PAUSE if pressed or not thread.messages else 4 * PAUSE)

    async def _press_in(self, thread):
        """False if it has no table to press at."""
        tables = [m for m in thread.history() if "Join" in labels(m) or "👉" in m.text]
        if tables:
            shown = tables[-1].text
            pair = tuple(p for p in self.players if p.name in shown or p.mention in shown)
            if all(player.id in self.last_move for player in pair):
                known = max(self.last_move[player.id] for player in pair)
                self.waits.setdefault(pair, time.monotonic() - known)
            with suppress(NoAck, Impossible):
                await self._press(tables[-1], pair)
        return bool(tables)

    async def _press(self, table, pair):
        self.waits.setdefault(pair, None)
        self.last_move |= {player.id: time.monotonic() for player in pair}
        if to_start := {"Join", "Ready"}.intersection(labels(table)):
            for player in pair:
                await press(self.world, player, table, min(to_start))
        elif player := whose_turn(table, pair):
            await self.world.click(player, table, custom_id=sensible_move(table).custom_id)
