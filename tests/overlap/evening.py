"""Rushes of presses, each against the end of an outage or against deadlines that fall due."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager, suppress

from storage.database import NO_SERVER
from storage.due import heartbeats
from tests.overlap.patrons import Patrons
from tests.wire import Outage

DISTANCE = 0.02
"""Seconds that a round trip to PostgreSQL takes during a rush."""
PATIENCE = 60

_LOGS = {
    "tables": "table_number FROM moves",
    "pools": "pool FROM pool_moves",
    "cups": "cup FROM cup_moves",
}
_A_RUSH_LASTS = 0.25
_DISTANT_FOR = 1.2
"""By then the heartbeat has met the presses, and the rest of their queue need not be slow."""
_A_MOMENT = 6
"""Seconds of the bot's time: enough for a failed redraw to be tried again."""


class Evening:
    """The bot's own clock is running, but its time moves only when the evening moves it."""

    def __init__(self, pub, proxy, rng):
        self.pub, self.proxy, self.rng = pub, proxy, rng
        self.servers = [Patrons(pub, rng, keen_on_pools=keen) for keen in (False, True)]
        self.timeouts = 0

    @asynccontextmanager
    async def keeping_time(self):
        bot = self.pub.bot
        await self.pub.idle()
        bot.clock.heartbeat.probe = bot.probe
        running = asyncio.create_task(bot.clock.run(bot.connected_shards))
        try:
            yield
        finally:
            self.proxy.delay = 0
            await self.pub.world.end_outage()
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running

    async def outage(self, seconds, upheaval=None):
        """Returns whatever ran out of time though it had some left, which must be nothing."""
        pub, presses = self.pub, await self._get_ready(upheaval)
        excused, before = await self._about_to_end(), await self._timeouts()
        await pub.world.begin_outage(Outage.ERRORS)
        unanswered = [asyncio.create_task(p()) for p in presses if self.rng.random() < 0.1]
        pub.now += seconds
        await pub.world.until(lambda: not pub.bot.clock.heartbeat.discord_answers, PATIENCE)
        await pub.world.end_outage()
        await self._rush(presses, self._pass_a_second)
        for press in unanswered:
            press.cancel()
        pub.now += _A_MOMENT
        await self._settle()
        return [thing for thing in await self._timeouts() - before if thing not in excused]

    async def deadlines(self, seconds, upheaval=None):
        """Time passes with the bot up, and the presses come just as it runs out."""

        async def run_out():
            async with self.pub.database.write(NO_SERVER) as tx:
                self.pub.now += seconds
                await heartbeats.note(tx, 1, 0, self.pub.now)

        presses, before = await self._get_ready(upheaval), await self._timeouts()
        await self._rush(presses, run_out)
        await self._settle()
        self.timeouts += (await self._timeouts() - before).total()

    async def _pass_a_second(self):
        """After which the heartbeat asks Discord again."""
        self.pub.now += 1

    async def _get_ready(self, upheaval):
        each = await asyncio.gather(*(patrons.get_ready() for patrons in self.servers))
        presses = [press for some in each for press in some]
        if upheaval:
            presses.append(await upheaval(self.rng.choice(self.servers)))
        await self._settle()
        return presses

    async def _rush(self, presses, event):
        async def soon(act, seconds):
            await asyncio.sleep(seconds)
            await act()

        self.proxy.delay = DISTANCE
        acts = [(press, self.rng.uniform(0, _A_RUSH_LASTS)) for press in presses]
        acts.append((event, self.rng.uniform(0, _A_RUSH_LASTS / 2)))
        rushing = asyncio.gather(*(soon(*act) for act in acts))
        await asyncio.sleep(_DISTANT_FOR)
        self.proxy.delay = 0
        await rushing
        await self.pub.idle()

    async def _settle(self):
        """Until the heartbeat has caught up, and the clock has done all that is due."""
        pub = self.pub
        await pub.idle()
        await pub.world.until(pub.bot.clock.is_keeping_time, PATIENCE)
        due = " UNION ALL ".join(
            f"SELECT 1 FROM {kind} WHERE due_at <= ? AND failed_redraws = 0 OR redraw_at <= ?"
            for kind in _LOGS
        )
        async with asyncio.timeout(PATIENCE):
            while await self._rows(due, *[pub.now] * 2 * len(_LOGS)):
                await asyncio.sleep(0.02)

    async def _about_to_end(self):
        """Those with next to no time left, and open pools, whose close no outage moves."""
        soon = self.pub.now + _A_MOMENT + 1
        return {
            (kind, *row)
            for kind in _LOGS
            for row in await self._rows(
                f"SELECT server_id, number FROM {kind} WHERE due_at <= ? OR phase = 'open'", soon
            )
        }

    async def _timeouts(self):
        found = Counter()
        for kind, log in _LOGS.items():
            sql = f"SELECT server_id, {log} WHERE action LIKE 'TimeUp%'"
            found.update((kind, *row) for row in await self._rows(sql))
        return found

    async def _rows(self, sql, *args):
        async with self.pub.database.read() as tx:
            return await tx.rows(sql, *args)
