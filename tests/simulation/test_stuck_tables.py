"""A table that the bot cannot run, through its own fault or through damage, is refunded."""

import pytest

from rules.games.coach import Level
from rules.refusal import Refusal
from rules.table import actions
from rules.tokens import wallet
from storage import ledger
from storage.table import tables
from tests.simulation.deeds.playing import visitor
from tests.simulation.driver import Pub
from tests.simulation.faults import Planted


@pytest.fixture
async def pub(database_url):
    pub = Pub(database_url, seed=1)
    await pub.start_bot()
    yield pub
    await pub.database.close()


async def play_the_expert(pub):
    """Up to the computer's turn, with 10 tokens at stake."""
    ann = visitor(pub)
    sitting = await pub.landlord.open(ann, "shut-the-box", {"ante": 10})
    await pub.landlord.press(ann, 1, lambda me: actions.SeatComputer(me, -1, Level.EXPERT))
    sitting = await pub.landlord.press(ann, 1, lambda me: actions.Start(me, 0))
    while 0 in sitting.table.match.due:
        move = sitting.table.match.position.moves(0)[0]
        action = actions.Play(1, 0, sitting.table.seats[0].presses, (move,))
        sitting = await pub.landlord.act(ann.server, 1, action)
    assert sitting.table.is_running
    return ann.server


async def tend_after(pub, seconds):
    await pub.pass_time(seconds)
    await pub.clock.heartbeat.check(pub.shards)
    for tending in await pub.clock.tick(pub.shards):
        await tending


async def assert_refunded_in_the_end(pub, server):
    for _ in range(60):
        await tend_after(pub, 3_000)
    async with pub.database.read() as tx:
        assert not await tables.open_channels(tx, server)
        assert await ledger.balance(tx, server, wallet(1)) == 500
    assert not await pub.clock.tick(pub.shards)


async def test_a_clock_that_is_always_late_still_gets_on(pub):
    server = await play_the_expert(pub)
    for _ in range(5):
        await tend_after(pub, 60)
    assert (await pub.landlord.look(server, 1)).table.seats[1].presses


async def test_a_computer_that_always_fails(pub):
    async def fail(*_):
        raise Planted

    server = await play_the_expert(pub)
    pub.workers.choose = fail
    await assert_refunded_in_the_end(pub, server)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET state = 'shut-the-box {'",
        "UPDATE tables SET secret = 'not hexadecimal'",
        "UPDATE tables SET version = 999",
        """UPDATE tables SET state = REPLACE(state, '"ante":10', '"ante":1000')""",
    ],
)
async def test_a_damaged_table(pub, damage):
    server = await play_the_expert(pub)
    async with pub.database.write(server) as tx:
        await tx.run(damage)
    await assert_refunded_in_the_end(pub, server)
    with pytest.raises(Refusal, match="not here any more"):
        await pub.landlord.look(server, 1)
