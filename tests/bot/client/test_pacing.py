"""Who gets Discord's requests when there are too few. The time is the test's own."""

import asyncio
import heapq
import itertools
from collections import Counter
from types import SimpleNamespace

import pytest

from bot.client import pacing
from bot.client.pacing import REQUESTS_A_SECOND, Pacer, Urgency


class Traffic:
    def __init__(self):
        self.now, self.pacer, self.sent = 0.0, Pacer(), Counter()
        self.tasks, self._sleepers, self._order = [], [], itertools.count()

    async def sleep(self, seconds):
        woken = asyncio.get_running_loop().create_future()
        heapq.heappush(self._sleepers, (self.now + max(seconds, 1e-6), next(self._order), woken))
        await woken

    def ask(self, urgency, how_many):
        async def request():
            pacing.urgency.set(urgency)
            await self.pacer.wait()
            self.sent[urgency] += 1

        self.tasks += [asyncio.create_task(request()) for _ in range(how_many)]

    async def run(self, seconds):
        until = self.now + seconds
        while True:
            for _ in range(REQUESTS_A_SECOND + 1):  # for each that can go to wake the next
                await asyncio.sleep(0)
            if not self._sleepers or self._sleepers[0][0] > until:
                break
            self.now, _, woken = heapq.heappop(self._sleepers)
            woken.set_result(None)
        self.now = until


@pytest.fixture
async def traffic(monkeypatch):
    traffic = Traffic()
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: traffic.now))
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(sleep=traffic.sleep, Lock=asyncio.Lock))
    traffic.ask(Urgency.CAN_WAIT, 200)
    yield traffic
    for task in traffic.tasks:
        task.cancel()
    await asyncio.wait(traffic.tasks)


async def test_a_backlog_drains_briskly_without_hurrying_the_computers(traffic):
    await traffic.run(3)
    assert traffic.sent[Urgency.CAN_WAIT] >= 3 * 30
    assert not traffic.pacer.is_running_short()


async def test_a_backlog_gives_way_to_what_is_awaited_and_both_to_answers(traffic):
    await traffic.run(2)
    traffic.ask(Urgency.AWAITED, 20)
    await traffic.run(0.2)
    traffic.ask(Urgency.ANSWER, 6)
    await traffic.run(0)
    assert traffic.sent[Urgency.AWAITED] < 20 and traffic.sent[Urgency.ANSWER] == 6
    await traffic.run(0.5)
    assert traffic.sent[Urgency.AWAITED] == 20


async def test_a_backlog_moves_however_busy_the_clock_is(traffic):
    for seconds in (1, 3):
        traffic.sent.clear()
        for _ in range(10 * seconds):
            traffic.ask(Urgency.AWAITED, 4)
            await traffic.run(0.1)
    lately = traffic.sent
    assert 3 <= lately[Urgency.CAN_WAIT] <= 15 and lately[Urgency.AWAITED] >= 95
    assert lately.total() <= 3 * REQUESTS_A_SECOND and traffic.pacer.is_running_short()
