"""Two processes on one PostgreSQL."""

import asyncio

from storage.database.engines import open_database
from storage.database.migrate import HISTORY, migrations
from storage.table import tables
from tests.acting import is_over, labels, play_on, press, table_in, whose_turn
from tests.end_to_end.commands import assert_passes_check, start_bot
from tests.end_to_end.regulars import PATIENCE, Regulars, check_all, finish_all, playing
from tests.postgres import PrivatePostgres
from tests.wire import World


def two_servers(world):
    world.recommended_shards = 2
    return [world.guild(shard=shard) for shard in (0, 1)]


async def start_both(world, folder, url):
    return await asyncio.gather(
        *(start_bot(world, folder, url, SHARD_COUNT="2", SHARD_IDS=str(n)) for n in (0, 1))
    )


async def wait_for_the_computer(world, guild, ann):
    """A new game in which it is the computer's turn."""
    channel = world.channel(guild=guild)
    table = (await world.slash(ann, channel, "play shut-the-box", rounds=3)).message
    for label in ("Add computer", "Start"):
        await press(world, ann, table, label)
    while whose_turn(table, [ann]):
        await play_on(world, channel, [ann], moves=1)
    assert not is_over(table)
    return channel


async def wait_for_a_timer(world, guild, ann):
    """As a pub night starts, the clock posts it afresh."""
    channel = world.channel(guild=guild)
    lobby = (await world.slash(ann, channel, "night start")).message
    await press(world, world.user("Bob"), lobby, "Join")
    await world.until(lambda: "Start" in labels(lobby), PATIENCE)  # a night's edits are spaced
    await press(world, ann, lobby, "Start")
    await world.until(lambda: lobby.deleted, PATIENCE)


def hosts_that_drew_in(world, guild):
    channels = {str(channel.id) for channel in guild.channels}
    return {call.host for call in world.calls if call.args.get("channel") in channels}


async def test_each_process_serves_its_own_shard_and_outlives_the_other(tmp_path, postgres_url):
    async with World() as w:
        guilds, ann = two_servers(w), w.user("Ann")
        bots = await start_both(w, tmp_path, postgres_url)
        assert sum(call.method == "PUT" for call in w.calls) == 1
        for guild in guilds:
            await wait_for_a_timer(w, guild, ann)
        orphaned = await wait_for_the_computer(w, guilds[0], ann)
        await bots[0].kill()

        database = await open_database(postgres_url, guest=True)
        try:
            async with database.read() as tx:
                assert await tx.value(f"SELECT COUNT(*) FROM {HISTORY}") == len(migrations())
                before = await tables.open_in(tx, guilds[0].id, orphaned.id)
            table = table_in(await wait_for_the_computer(w, guilds[1], ann))
            await w.until(lambda edits=table.edits: table.edits > edits, PATIENCE)
            await finish_all(postgres_url, [Regulars(w, w.channel(guild=guilds[1]))])
            async with database.read() as tx:
                assert (await tables.open_in(tx, guilds[0].id, orphaned.id)).table == before.table
        finally:
            await database.close()

        table = table_in(orphaned)
        shown = table.text
        await bots[0].start(PATIENCE)
        await w.until(lambda: table.text != shown, PATIENCE)
        assert [hosts_that_drew_in(w, guild) for guild in guilds] == [{b.host} for b in bots]
        assert not any("Traceback" in bot.output for bot in bots)
        await assert_passes_check(w, tmp_path, postgres_url)


async def test_both_recover_from_a_crash_of_the_database(tmp_path):
    with PrivatePostgres() as postgres:
        async with World() as w:
            pairs = [Regulars(w, w.channel(guild=guild)) for guild in two_servers(w)]
            bots = await start_both(w, tmp_path, postgres.url)
            async with playing(pairs):
                await w.until(lambda: all(len(pair.offers) > 2 for pair in pairs), PATIENCE)
                await asyncio.to_thread(postgres.stop)
                await w.until(
                    lambda: all("database refused" in bot.output for bot in bots), PATIENCE
                )
            await asyncio.to_thread(postgres.start)
            await check_all(postgres.url, pairs)
            await finish_all(postgres.url, pairs)
            assert not any("An interaction failed" in bot.output for bot in bots)
            await assert_passes_check(w, tmp_path, postgres.url)
