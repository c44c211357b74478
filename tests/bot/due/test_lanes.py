"""What a player is waiting for goes first, and no server's crowd of rows holds up another's."""

import asyncio
from dataclasses import dataclass

import pytest

from bot.client.pacing import Urgency, urgency
from bot.due.clock import Clock
from bot.due.lanes import AWAITED, CAN_WAIT
from bot.due.outbox import Outbox
from storage import servers
from storage.database import NO_SERVER
from storage.due import Shards, outbox

CROWD = AWAITED.at_once + 20
ELSEWHERE = 9_999


@dataclass(frozen=True)
class Ping(outbox.Act):
    number: int = 0


@dataclass(frozen=True)
class News(Ping):
    can_wait = True


@dataclass(frozen=True)
class Recap(News):
    pass


class Town:
    def __init__(self, database):
        self.database, self.now, self.begun, self.tasks = database, 1_000.0, [], []
        self.urgencies, self.discord_answers = {}, asyncio.Event()
        self.clock = Clock(database, lambda: self.now)
        acts = Outbox(database, lambda: self.now, self.clock)
        for kind in (News, Ping, Recap):
            acts.register(kind, self._carry_out)

    async def _carry_out(self, act, waiting):
        self.begun.append((waiting.server, act))
        self.urgencies[type(act)] = urgency.get()
        if waiting.server != ELSEWHERE:
            await self.discord_answers.wait()

    async def add(self, where, *acts):
        self.now += 1
        async with self.database.write(NO_SERVER) as tx:
            await tx.take_every_turn()
            for server in where:
                await servers.ensure(tx, server)
                await outbox.add_all(tx, server, acts, self.now)

    async def tick(self, times=1):
        """How many rows were begun."""
        before = len(self.tasks)
        for _ in range(times):
            self.tasks += await self.clock.tick(Shards())
            if self.discord_answers.is_set():
                await asyncio.gather(*self.tasks)
        return len(self.tasks) - before

    async def finish(self):
        self.discord_answers.set()
        await asyncio.gather(*self.tasks)


@pytest.fixture
async def town(database):
    yield (town := Town(database))
    await town.finish()


async def test_a_ping_overtakes_older_news_which_never_fills_the_clock(town):
    await town.add(range(1, CROWD), News())
    assert await town.tick(12) == CAN_WAIT.at_once
    await town.add([ELSEWHERE], Ping())
    assert await town.tick() == 1
    await town.finish()
    assert (ELSEWHERE, Ping()) in town.begun
    assert town.urgencies == {News: Urgency.CAN_WAIT, Ping: Urgency.AWAITED}


async def test_news_goes_on_while_awaited_rows_fill_their_lane(town):
    await town.add(range(1, CROWD), Ping())
    assert await town.tick(12) == AWAITED.at_once
    await town.add([ELSEWHERE], News())
    assert await town.tick() == 1


@pytest.mark.parametrize("kind", [Ping, News])
@pytest.mark.parametrize("stuck", [False, True])
async def test_a_server_with_a_crowd_of_rows_holds_up_no_other(town, kind, stuck):
    await town.add([1], *map(kind, range(CROWD)))
    await (town.tick(12) if stuck else town.finish())
    await town.add([ELSEWHERE], kind())
    await town.tick(2)
    await town.finish()
    assert (ELSEWHERE, kind()) in town.begun


async def test_a_server_has_its_news_one_at_a_time_and_in_order(town):
    acts = [kind(number) for number in range(6) for kind in (Recap, News)]
    await town.add([1], *acts)
    assert await town.tick(3) == 1
    await town.finish()
    while await town.tick():
        pass
    assert [act for _, act in town.begun] == acts
