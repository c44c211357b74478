"""The coaches' workers, as real processes."""

import asyncio
import os
import signal
import sys
import threading
import time
from asyncio.subprocess import DEVNULL, PIPE
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from bot.limits import Busy
from bot.table._jobs import put_aside
from bot.table.workers import MOST_QUESTIONS_WAITING, Workers
from rules.refusal import Refusal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

STOPPED_AT_WORK = """
import asyncio, os, sys, time
from contextlib import suppress
from bot.cli.run import cancel_on_signals
from bot.table.workers import Workers

async def main():
    cancel_on_signals()
    thinker = Workers()
    if sys.argv[1] == "working":
        await thinker.ask(os.getpid)
    asking = [asyncio.create_task(thinker.ask(time.sleep, 600)) for _ in range(2)]
    with suppress(asyncio.CancelledError):
        await asyncio.sleep(0.1)
        print("asked", flush=True)
        await asyncio.Event().wait()
    thinker.close()
    await asyncio.wait(asking)
    assert all(task.cancelled() for task in asking)

asyncio.run(main())
"""


async def until_gone(pid):
    async with asyncio.timeout(20):
        with pytest.raises(ProcessLookupError):
            while True:
                os.kill(pid, 0)
                await asyncio.sleep(0.01)


async def test_a_worker_that_hangs_or_dies_is_replaced():
    thinker = Workers(patience=30)
    try:
        first = await thinker.ask(os.getpid)
        lane = thinker._lanes["questions"]
        lane._patience = 0.05
        with pytest.raises(Refusal, match="too long"):
            await thinker.ask(time.sleep, 600)
        await until_gone(first)
        lane._patience = 30
        second = await thinker.ask(os.getpid)
        os.kill(second, signal.SIGKILL)
        assert await thinker.ask(os.getpid) not in (first, second)
    finally:
        thinker.close()


async def test_a_worker_that_dies_at_work_is_noticed_at_once():
    workers = Workers(patience=600)
    try:
        with pytest.raises(BrokenExecutor):
            await workers.ask(os._exit, 1)
        assert await workers.ask(abs, -7) == 7
    finally:
        workers.close()


async def test_a_worker_loads_only_the_rules_and_passes_on_its_errors():
    workers = Workers()
    try:
        loaded = await workers.ask(eval, "list(__import__('sys').modules)")
        assert not {"asyncio", "discord", "storage", "PIL"} & set(loaded)
        assert await workers.ask(print, "not an answer") is None
        with pytest.raises(ValueError, match="seven") as caught:
            await workers.ask(int, "seven")
        assert "Traceback" in str(caught.value.__cause__)
    finally:
        workers.close()


async def test_time_spent_behind_a_hung_job_is_not_held_against_the_next():
    thinker = Workers(partial(ThreadPoolExecutor, 1), patience=0.3)
    hung, answered = await asyncio.gather(
        thinker.ask(time.sleep, 1), thinker.ask(abs, -7), return_exceptions=True
    )
    thinker.close()
    assert isinstance(hung, Refusal) and answered == 7


@pytest.mark.parametrize(
    ("state", "send", "how"),
    [
        ("working", os.kill, signal.SIGTERM),  # as Docker does
        ("working", os.killpg, signal.SIGTERM),  # as systemd does
        ("loading", os.killpg, signal.SIGINT),  # as a terminal does
    ],
)
async def test_stopping_while_a_worker_is_busy_is_quick_and_quiet(state, send, how):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", STOPPED_AT_WORK, state),
        cwd=Path(__file__).parents[3],
        stdout=PIPE,
        stderr=PIPE,
        start_new_session=True,
    )
    try:
        await process.stdout.readline()
        send(process.pid, how)
        _, errors = await asyncio.wait_for(process.communicate(), 30)
    finally:
        if process.returncode is None:
            process.kill()
    assert (process.returncode, errors.decode()) == (0, "")


async def test_no_worker_outlives_a_bot_that_is_killed():
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", STOPPED_AT_WORK, "working"),
        cwd=Path(__file__).parents[3],
        stdout=PIPE,
        stderr=DEVNULL,
    )
    await process.stdout.readline()
    process.kill()
    # A worker shares the bot's output, which ends only when both have.
    assert await asyncio.wait_for(process.stdout.read(), 30) == b""
    await process.wait()


@pytest.fixture
def threaded(monkeypatch):
    monkeypatch.setattr("bot.table.workers._SLICE", 0)

    def new_worker():
        # From Python 3.14, a job that is over at once would give nobody time to queue.
        started = threading.Event()
        asyncio.get_running_loop().call_soon(started.set)
        return ThreadPoolExecutor(1, initializer=started.wait)

    workers = Workers(new_worker)
    yield workers
    workers.close()


def counting(done, parts):
    for part in range(parts):
        done.append(part)
        yield
    return parts


async def test_a_crowd_in_one_server_neither_holds_up_nor_turns_away_another(threaded):
    done = []
    crowd = [threaded.ask(done.append, "crowd", server=1) for _ in range(50)]
    *answers, _ = await asyncio.gather(
        *crowd, threaded.ask(done.append, "hint", server=2), return_exceptions=True
    )
    assert done.index("hint") == 1
    assert sum(isinstance(answer, Busy) for answer in answers) == 50 - MOST_QUESTIONS_WAITING
    assert not threaded._questions


async def test_long_work_gives_way_between_its_parts(threaded):
    done = []
    answer, _ = await asyncio.gather(
        threaded.ask_in_parts(counting, done, 3), threaded.ask(done.append, "hint")
    )
    assert (answer, done) == (3, [0, "hint", 1, 2])


async def test_work_that_a_worker_loses_between_parts_begins_again(threaded):
    done = []
    answer, _ = await asyncio.gather(
        threaded.ask_in_parts(counting, done, 3), threaded.ask(put_aside.clear)
    )
    assert (answer, done) == (3, [0, 0, 1, 2])


async def test_one_who_stops_waiting_holds_up_nobody(threaded):
    asking = [asyncio.create_task(threaded.ask(abs, -n, server=n % 2)) for n in range(4)]
    await asyncio.sleep(0)
    for task in asking[:2]:
        task.cancel()
    assert await asyncio.gather(*asking[2:]) == [2, 3]
