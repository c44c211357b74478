"""A stop must never be lost."""

import asyncio
from contextlib import suppress


async def test_a_stop_that_lands_as_a_shard_connects_still_stops_the_bot(pub, monkeypatch):
    connecting, give_up = asyncio.Event(), asyncio.Event()

    async def connect():
        with suppress(asyncio.CancelledError):  # as Python 3.11's `wait_for` can
            connecting.set()
            await give_up.wait()
        await give_up.wait()

    monkeypatch.setattr(pub.bot, "connect", connect)
    serving = asyncio.create_task(pub.bot.serve())
    await connecting.wait()
    serving.cancel()
    stopped, _ = await asyncio.wait([serving], timeout=10)
    give_up.set()
    assert stopped and serving.cancelled()
