"""Games go on to their ends while the process is killed and Discord misbehaves.

`PUBDICE_TEST_KILLS=500 pytest -s -k kill_9` is the long run.
"""

import asyncio
import os
import sqlite3
import time
from contextlib import closing
from random import Random

from tests.acting import press
from tests.end_to_end.commands import assert_passes_check, start_bot
from tests.end_to_end.cup_goers import CupGoers
from tests.end_to_end.punters import Punters
from tests.end_to_end.regulars import (
    PATIENCE,
    Regulars,
    check_all,
    finish_all,
    live_copies,
    playing,
)
from tests.wire import Fault, World

KILLS = int(os.environ.get("PUBDICE_TEST_KILLS", "3"))
ROUTES = ("POST /interactions/*", "* /webhooks/*", "* /channels/*")


async def until_caught_up(url):
    """Otherwise each kill would come before the clock's first tick, and it would do nothing."""
    behind = "SELECT 1 FROM outbox WHERE due_at <= ?1 UNION SELECT 1 FROM cups WHERE due_at <= ?1"
    with closing(sqlite3.connect(url)) as database:
        async with asyncio.timeout(PATIENCE):
            while database.execute(behind, [time.time()]).fetchall():
                await asyncio.sleep(0.05)


async def test_kill_9_loses_no_move_and_counts_none_twice(tmp_path):
    url, rng = tmp_path / "pubdice.db", Random(1)
    async with World(keep=2_000) as w:
        # A game of Can't Stop is too long for the quick run.
        games = ["shut-the-box"] * 2 + ["high-rollers"] + ["cant-stop"] * (KILLS >= 20)
        pairs = [Regulars(w, w.channel(), game) for game in games]
        w.allow_user_install()
        pairs.append(Regulars(w, w.dm(w.install(w.user("Ann")), w.user("Bob"))))
        punters, cup_goers = Punters(w), CupGoers(w)
        # `test_cup_crashes.py` has the cup of the quick run.
        everyone = [*pairs, punters] + [cup_goers] * (KILLS >= 20)
        bot = await start_bot(w, tmp_path, url)
        for _ in range(KILLS):
            async with playing(everyone):
                enough = w.call_count + rng.randint(10, 60)
                await w.until(lambda enough=enough: w.call_count >= enough, PATIENCE)
                await asyncio.sleep(rng.random() / 50)
                await bot.kill()
            await bot.start(PATIENCE)
            # Before anybody presses again, which could cover up a loss.
            await check_all(url, everyone)
            await until_caught_up(url)
        await punters.finish_a_pool()
        if cup_goers in everyone:
            await cup_goers.finish_a_cup()
        await check_all(url, everyone)
        await finish_all(url, pairs)
        strays = sum([await pair.sweep_up() for pair in pairs])
        assert not any(live_copies(pair.channel) for pair in pairs)
        assert "Traceback" not in bot.output
        await assert_passes_check(w, tmp_path, url)
    moves, games = sum(len(p.offers) for p in pairs), sum(len(p.winners) for p in pairs)
    print(f"{KILLS} kills, {moves} moves, {games} games, {strays} stray copies.")
    print(f"{len(punters.paid)} pools, {len(cup_goers.won)} cups.")


async def test_a_copy_that_a_crash_left_behind_goes_when_it_is_pressed(tmp_path):
    async with World() as w:
        channel, ann, bob = w.channel(), w.user("Ann"), w.user("Bob")
        bot = await start_bot(w, tmp_path, "pubdice.db")
        first = (await w.slash(ann, channel, "play shut-the-box", ante=10)).message
        # The old copy is deleted last of all, so a kill can leave it up.
        w.inject(deleting := Fault("DELETE /channels/*", 500, times=5))
        await w.slash(ann, channel, "table show")
        await w.until(lambda: deleting.times < 5, PATIENCE)
        await bot.kill()
        w.faults.clear()
        await bot.start(PATIENCE)
        assert len(live_copies(channel)) == 2

        await press(w, bob, first, "Join")
        await w.until(lambda: len(live_copies(channel)) == 1, PATIENCE)
        await w.until(lambda: "Bob" in live_copies(channel)[0].text, PATIENCE)


async def test_a_lobby_that_a_crash_left_behind_goes_when_pressed_after_its_game(tmp_path):
    async with World() as w:
        pair = Regulars(w, w.channel(), "high-rollers")
        bot = await start_bot(w, tmp_path, "pubdice.db")
        await w.slash(pair.host, pair.channel, "play high-rollers", ante=1)
        w.inject(deleting := Fault("DELETE /channels/*", 500, times=5))
        await w.slash(pair.host, pair.channel, "table show")
        await w.until(lambda: deleting.times < 5, PATIENCE)
        await bot.kill()
        w.faults.clear()
        await bot.start(PATIENCE)
        await pair.finish_a_game()
        assert await pair.sweep_up() == 1 and not live_copies(pair.channel)


async def test_games_outlast_a_dropped_gateway(tmp_path):
    url = tmp_path / "pubdice.db"
    async with World() as w:
        pairs = [Regulars(w, w.channel()) for _ in range(2)]
        bot = await start_bot(w, tmp_path, url)
        for resumable in (True, False):
            async with playing(pairs[1:]):
                await pairs[0].play_moves(2)
                await w.gateway.drop(resumable=resumable)
                await w.until(lambda: bot.connected, PATIENCE)
        await finish_all(url, pairs)
        assert "Traceback" not in bot.output
        await assert_passes_check(w, tmp_path, url)


async def test_games_outlast_429s_500s_and_slow_answers(tmp_path):
    url = tmp_path / "pubdice.db"
    async with World() as w:
        pairs = [Regulars(w, w.channel()) for _ in range(4)]
        bot = await start_bot(w, tmp_path, url)
        async with playing(pairs):
            for trouble in (
                {"status": 500, "applied": True},
                {"status": 429},
                {"status": None, "delay": 3.2},
                {"status": 500},
                {"status": 404, "code": 10062},
            ):
                faults = [Fault(route, times=2, **trouble) for route in ROUTES]
                w.faults += faults if trouble["status"] != 404 else faults[:1]
                await w.until(lambda first=faults[0]: not first.times, PATIENCE)
                enough = w.call_count + 10
                await w.until(lambda enough=enough: w.call_count >= enough, PATIENCE)
        await finish_all(url, pairs)
        w.faults.clear()
        for pair in pairs:
            await pair.sweep_up()
        assert {call.status for call in w.calls if call.injected} == {404, 429, 500}
        assert w.call_count < 3 * sum(pair.presses for pair in pairs), "a storm of retries"
        assert "Traceback" not in bot.output
        await assert_passes_check(w, tmp_path, url)
