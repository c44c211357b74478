"""The real process carries a staked duel through each kind of outage.

The bot's clock runs ten times too fast here, so that an outage of several timers takes seconds.
"""

import asyncio
import sys

from rules.table import actions
from storage.database.engines import open_database
from storage.table import tables
from tests.acting import balance, is_over, make_move, play_on, press, table_in, whose_turn
from tests.end_to_end.commands import assert_passes_check
from tests.wire import Outage, World

SPEED = 10
TIMER = 60
HURRIED_BOT = f"""
import sys, time
from discord.backoff import ExponentialBackoff
from bot import cli
from bot.due import probe
from bot.context import Context
began, make = time.time(), Context.__init__
now = lambda: began + (time.time() - began) * {SPEED}
Context.__init__ = lambda self, database, _, secret: make(self, database, now, secret)
probe._PATIENCE, probe._LEAST_GAP = 1, 0.2
ExponentialBackoff.delay = lambda _: 0.5
sys.exit(cli.main(["run"]))
"""


async def timeouts(url, server):
    database = await open_database(str(url), guest=True)
    try:
        async with database.read() as tx:
            return [e for e in await tables.ROWS.log(tx, server, 1) if e.action == actions.TimeUp()]
    finally:
        await database.close()


async def duel_through(outage, folder):
    folder.mkdir()
    url = folder / "pubdice.db"
    async with World() as w:
        channel, players = w.channel(), (w.user("Ann"), w.user("Bob"))
        (ann, bob), server = players, channel.guild.id
        command = [sys.executable, "-c", HURRIED_BOT]
        bot = await w.start_bot(command, {"DATABASE_URL": str(url)}, cwd=folder)
        options = {"ante": 10, "timer": TIMER, "ties": "playoff"}
        table = (await w.slash(ann, channel, "play shut-the-box", **options)).message
        await press(w, bob, table, "Join")
        await press(w, ann, table, "Start")
        await w.until(lambda: "Time runs out" in table.text, 30)
        await make_move(w, whose_turn(table, players), table)

        if outage:
            await w.begin_outage(outage)
        await asyncio.sleep(1.5 * TIMER / SPEED)
        if not outage:
            await w.until(lambda: "ran out of time" in table_in(channel).text, 60)
            return await timeouts(url, server)
        await w.end_outage()
        await w.until(lambda: bot.connected, 120)
        await asyncio.sleep(1.5)  # long enough for the clock to act on any overdue timer
        timed_out = await timeouts(url, server)

        assert is_over(await play_on(w, channel, players))
        assert sorted([await balance(w, user, channel) for user in players]) == [490, 510]
        await assert_passes_check(w, folder, url)
        return timed_out


async def test_nobody_is_timed_out_by_an_outage_of_any_kind(tmp_path):
    """Side by side, as they mostly wait. Without an outage, the same wait is a timeout."""
    duels = []
    for outage in (None, *Outage):
        duels.append(asyncio.create_task(duel_through(outage, tmp_path / str(outage))))
        await asyncio.sleep(1.5)
    control, *through_outages = await asyncio.gather(*duels)
    assert control and through_outages == [[]] * len(Outage)
