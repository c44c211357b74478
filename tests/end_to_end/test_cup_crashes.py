"""A cup goes on to its end while the process is killed. `PUBDICE_TEST_KILLS` lengthens the run."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from random import Random

from tests.end_to_end.commands import assert_passes_check, start_bot
from tests.end_to_end.cup_day import CupDay
from tests.end_to_end.regulars import PATIENCE
from tests.end_to_end.test_crashes import KILLS
from tests.wire import World


async def test_kill_9_leaves_a_cup_one_winner_who_is_paid_once(tmp_path):
    url, rng, size = tmp_path / "pubdice.db", Random(1), min(64, KILLS + 1)
    async with World(keep=2_000) as w:
        day = CupDay(w, w.channel(), size)
        bot = await start_bot(w, tmp_path, url)
        await day.start(ante=10)
        for _ in range(KILLS - 1):
            if day.is_over:
                break
            playing, enough = asyncio.create_task(day.play()), w.call_count + rng.randint(1, 25)
            await w.until(lambda n=enough: w.call_count >= n or day.is_over, PATIENCE)
            await bot.kill()
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing
            await bot.start(PATIENCE)
        await asyncio.wait_for(day.play(), PATIENCE * size)
        assert "Traceback" not in bot.output
        await assert_passes_check(w, tmp_path, url)
    with closing(sqlite3.connect(url)) as database:
        prizes = database.execute("SELECT amount FROM transfers WHERE reason = 'prize'").fetchall()
        assert prizes == [(10 * size,)]
        assert database.execute("SELECT COUNT(*) FROM tables").fetchone() == (size - 1,)
