"""Discord sends an interaction to every process on its shard. It must count once."""

import asyncio
import time
from functools import partial

import pytest
import yarl
from discord.gateway import DiscordWebSocket

from bot import audit
from bot.kinds import new_context
from bot.pubbot import PubBot
from cogs.setup import add_cogs
from storage.due import receipts
from tests.pub import open_pub
from tests.wire import TOKEN
from tests.wire.model import snowflake


@pytest.fixture
async def pub(database_url, monkeypatch):
    """With a second bot on the same shard and database."""
    async with open_pub(database_url, monkeypatch) as pub:
        gateway = yarl.URL(f"ws://{await pub.world.listen()}/gateway")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        context = new_context(pub.database, lambda: pub.now)
        async with PubBot(context, pub.bot.workers, add_cogs, shard_count=1) as twin:
            twin._connection.guild_ready_timeout = 0.02
            connection = asyncio.create_task(twin.start(TOKEN))
            await twin.wait_until_ready()
            pub.idle = partial(both_idle, pub.world, [pub.bot, twin])
            yield pub
        await connection
        assert await audit.problems(pub.database) == []


async def both_idle(world, bots):
    for bot, session in zip(bots, world.gateway.sessions.values(), strict=True):
        socket = bot.shards[0]._parent.ws
        await world.until(lambda w=socket, s=session: w.sequence == s.sequence)
    names = ("discord.py: on_", "CommandTree-invoker")
    while busy := [task for task in asyncio.all_tasks() if task.get_name().startswith(names)]:
        await asyncio.wait(busy)


async def count(pub, sql_table):
    async with pub.database.read() as tx:
        return await tx.value(f"SELECT COUNT(*) FROM {sql_table}")


async def test_one_pool_opens_and_an_entry_is_taken_once(pub):
    await pub.slash(pub.ann, "pool open", question="Rain?", outcomes="Yes, No")
    assert await count(pub, "pools") == 1
    await pub.slash(pub.bob, "pool enter", outcome="Yes", amount=100)
    assert await pub.wallet(pub.bob) == 400
    assert not pub.world.rejected


async def test_a_table_takes_a_bet_and_a_computer_once(pub):
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob)
    await pub.slash(pub.cid, "bet", player=pub.ann, amount=30)
    assert await pub.wallet(pub.cid) == 470
    other = await pub.lobby(
        "shut-the-box", pub.dee, channel=pub.world.channel(guild=pub.here.guild)
    )
    await pub.press(pub.dee, other, "Add computer")
    assert len((await pub.bot.landlord.look(pub.server, 2)).table.seats) == 2
    assert "Bob" in table.text and await count(pub, "tables") == 2


async def test_the_repeat_does_not_answer_with_a_refusal(pub):
    await pub.slash(pub.ann, "daily")
    assert await pub.wallet(pub.ann) == 600
    assert not pub.world.rejected


async def test_a_move_leaves_no_receipt(pub):
    table = await pub.game("shut-the-box", pub.ann)
    before = await count(pub, "receipts"), await count(pub, "moves")
    await pub.press(pub.ann, table, "Roll")
    assert (await count(pub, "receipts"), await count(pub, "moves")) == (before[0], before[1] + 1)


async def test_receipts_go_after_a_day(database):
    old, recent = snowflake(days_old=1.1), snowflake(days_old=0.9)
    async with database.write(0) as tx:
        for interaction in (old, recent):
            await receipts.add(tx, interaction)
        await receipts.prune(tx, time.time())
        assert await tx.rows("SELECT * FROM receipts") == [(recent,)]
