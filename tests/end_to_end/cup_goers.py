"""People who play cup after cup whatever goes wrong, and remember which they saw won."""

import asyncio
import re
from contextlib import suppress

from tests.acting import labels, press
from tests.end_to_end.cup_day import PAUSE, CupDay
from tests.end_to_end.regulars import ANTE, PATIENCE
from tests.wire import Impossible, NoAck

SIZE = 3
"""So that each cup has a bye and two rounds."""


class CupGoers(CupDay):
    def __init__(self, world):
        super().__init__(world, world.channel(), SIZE)

    @property
    def won(self):
        return {number for number, cup in self._shown() if "wins the cup" in cup.text}

    async def play(self, *, until=lambda: False):
        while not until():
            with suppress(NoAck, Impossible):
                await self._press_something()
            await asyncio.sleep(PAUSE)

    async def finish_a_cup(self):
        enough = len(self.won) + 1
        async with asyncio.timeout(PATIENCE):
            await self.play(until=lambda: len(self.won) >= enough)

    async def check_against(self, database):
        """Every win that was shown is stored, and each cup has paid its whole pot once."""
        server = self.channel.guild.id
        async with database.read() as tx:
            settled = await tx.rows(
                "SELECT number FROM cups WHERE server_id = ? AND phase = 'settled' ORDER BY 1",
                server,
            )
            prizes = await tx.rows(
                "SELECT source_owner, amount FROM transfers "
                "WHERE server_id = ? AND source_kind = 'cup' ORDER BY 1",
                server,
            )
        assert len(self.won) <= len(settled), "a cup's win was lost"
        assert prizes == [(number, SIZE * ANTE) for (number,) in settled], (prizes, settled)

    def _shown(self):
        """Each message of a cup, with its number."""
        cups = [message for message in self.channel.history() if "# 🏆" in message.text]
        return [(int(re.search(r"Cup (\d+)", cup.text)[1]), cup) for cup in cups]

    async def _press_something(self):
        """It takes up whichever cup a kill interrupted."""
        host, world = self.players[0], self.world
        shown = dict(self._shown())
        cup = shown.get(latest := max(shown, default=0))
        if cup is None or latest in self.won:
            await world.slash(host, self.channel, "cup open shut-the-box", ante=ANTE, pace="quick")
        elif "Join" in labels(cup):
            for player in self.players:
                await press(world, player, cup, "Join")
            await press(world, host, cup, "Start")
        else:
            threads = [each for each in self.channel.guild.channels if each.parent is self.channel]
            for thread in threads[-SIZE:]:
                await self._press_in(thread)
