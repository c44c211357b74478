"""An act that follows a commit is carried out once Discord lets it be, whatever came between."""

import asyncio
from dataclasses import dataclass

import pytest

from bot.client.undelivered import CannotShow, ChannelGone
from bot.due import retries
from bot.due.clock import Clock
from bot.due.lanes import AWAITED
from bot.due.outbox import Outbox
from storage import servers
from storage.due import Shards, outbox

SERVER = 7


@dataclass(frozen=True)
class Bell(outbox.Act):
    rings: int


class Bar:
    def __init__(self, database):
        self.database, self.now, self.tries, self.failures = database, 1_000.0, [], []
        self.restart()

    def restart(self):
        self.clock = Clock(self.database, lambda: self.now)
        self.outbox = Outbox(self.database, lambda: self.now, self.clock)
        self.outbox.register(Bell, self._ring)

    async def _ring(self, act, waiting):
        self.tries.append((act.rings, waiting.nonce))
        await asyncio.sleep(0)
        if self.failures:
            raise self.failures.pop(0)

    async def order(self, act, *, commit=True):
        async with self.database.write(SERVER) as tx:
            await servers.ensure(tx, SERVER)
            number = await outbox.add(tx, SERVER, act, self.now)
            if not commit:
                raise RuntimeError
        return number

    async def wait(self, seconds=0):
        self.now += seconds
        await asyncio.gather(*await self.clock.tick(Shards()))
        return len(self.tries)


@pytest.fixture
def bar(database):
    return Bar(database)


async def test_an_act_outlives_the_process_and_goes_with_its_transaction(bar):
    with pytest.raises(RuntimeError):
        await bar.order(Bell(1), commit=False)
    await bar.order(Bell(2))
    bar.restart()
    assert [await bar.wait(), await bar.wait(3_600)] == [1, 1] and bar.tries[0][0] == 2


async def test_it_is_tried_again_later_and_later_with_one_nonce(bar):
    bar.failures = [CannotShow(), RuntimeError("a bug")]
    await bar.order(Bell(1))
    assert [await bar.wait(s) for s in (0, 4, 1, 9, 1, 3_600)] == [1, 1, 2, 2, 3, 3]
    assert len(set(bar.tries)) == 1


@pytest.mark.parametrize(("failure", "tries"), [(ChannelGone(), 1), (CannotShow(), 3)])
async def test_it_is_given_up_in_the_end(bar, monkeypatch, failure, tries):
    monkeypatch.setattr(retries, "MOST_FAILURES", 2)
    bar.failures = [failure] * 9
    await bar.order(Bell(1))
    assert [await bar.wait(300) for _ in range(5)][-1] == tries


async def test_an_act_done_at_once_is_not_done_again_by_the_clock(bar):
    number = await bar.order(Bell(1))
    await asyncio.gather(bar.outbox.carry_out(SERVER, number), bar.wait())
    assert await bar.wait(60) == 1


async def test_the_clock_works_through_a_crowd_of_rows_without_its_usual_rest(bar, monkeypatch):
    monkeypatch.setattr("bot.due.clock.TICK", 3_600)
    await bar.clock.beat(Shards())
    for rings in range(crowd := 3 * AWAITED.a_tick):
        await bar.order(Bell(rings))
    running = asyncio.create_task(bar.clock.run(Shards))
    try:
        async with asyncio.timeout(30):
            while len(bar.tries) < crowd:
                await asyncio.sleep(0.01)
    finally:
        running.cancel()
        await asyncio.wait([running])
    assert sorted(rings for rings, _ in bar.tries) == list(range(crowd))


async def test_each_message_that_an_act_has_posted_is_remembered_across_a_restart(bar):
    made = []

    async def ring(act, waiting):
        for n in range(act.rings):

            async def send(may_ping, n=n):
                if n == 1 and bar.failures:
                    raise bar.failures.pop()
                made.append((n, may_ping))
                return 2**60 + n

            nonce = f"{waiting.nonce}:{n}"
            await bar.outbox.posts.make(SERVER, nonce, send, pings=True, by_token=False)

    bar._ring, bar.failures = ring, [OSError()]
    await bar.order(Bell(2))
    for seconds in (0, 600):
        bar.restart()
        await bar.wait(seconds)
    assert made == [(0, True), (1, True)]
