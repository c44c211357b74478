"""CPU for a press in each language, against English, and the time to load a catalogue."""

import asyncio
import time
from contextlib import AsyncExitStack
from random import Random

from cogs import locales
from cogs.locales.catalogue import Catalogue
from tests.bench.crowd import GAMES, RUN, rooms, scratch_world
from tests.wire import Perm
from tests.wire.messages import walk

ROUNDS, PRESSES, WARMING = 100, 20, 10
"""Rounds are short, because a shared machine's speed changes from second to second."""
MOST = 1.05


class Solo:
    """Knows buttons by their verbs. Its games are of one player, so it is always due."""

    def __init__(self, world, channel, game):
        self.world, self.channel, self.game = world, channel, game
        self.user, self.random, self.table = world.user("Ann"), Random(0), None

    async def press(self):
        if not (moves := self._offered("move")):
            action = await self.world.slash(self.user, self.channel, f"play {self.game}")
            self.table = action.message
            moves = self._offered("start")
        await self.world.click(self.user, self.table, custom_id=self.random.choice(moves))

    def _offered(self, verb):
        ids = (
            part.get("custom_id", "") for part in walk(self.table.components if self.table else [])
        )
        return [each for each in ids if each.startswith(f"pd:{verb}:")]


async def run():
    """One process, whose servers take turns in any order, so that drift touches all alike."""
    codes = locales.available()
    async with AsyncExitStack() as stack:
        world, folder = await stack.enter_async_context(scratch_world())
        channels = {code: rooms(world, 20) for code in codes}
        bot = await world.start_bot(RUN, cwd=folder)
        tables, spent = {}, dict.fromkeys(codes, 0.0)
        for code, some in channels.items():
            for channel in {channel.guild.id: channel for channel in some}.values():
                moderator = world.user("Mo", Perm.MANAGE_GUILD)
                await world.slash(moderator, channel, "admin settings", language=code)
            tables[code] = [Solo(world, each, GAMES[n % 2]) for n, each in enumerate(some)]
        for round_ in range(WARMING + ROUNDS):
            for code, some in Random(round_).sample([*tables.items()], len(tables)):
                cpu = bot.cpu_seconds()
                for n in range(PRESSES):
                    await some[n % len(some)].press()
                if round_ >= WARMING:
                    spent[code] += bot.cpu_seconds() - cpu
    for code, cpu in spent.items():
        ratio, each = cpu / spent[locales.ENGLISH], cpu * 1000 / ROUNDS / PRESSES
        verdict = "" if ratio <= MOST else f", which is over {MOST}x"
        print(f"{code}: {each:.2f} ms of CPU, {ratio:.3f}x English{verdict}")


def main():
    for code in locales.available()[1:]:
        began = time.process_time()
        Catalogue(locales.FOLDER / f"{code}.po")
        print(f"{code}: loads in {(time.process_time() - began) * 1000:.0f} ms")
    asyncio.run(run())
