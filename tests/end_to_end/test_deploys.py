"""A second process starts on the PostgreSQL and the shards of a first, as in a rolling deploy."""

import asyncio
import signal
import socket
import sqlite3
import sys
import time
from contextlib import closing, suppress

import aiohttp
import pytest

from storage.database.engines import postgres_as_it_is
from storage.database.migrate import HISTORY, migrate, migrations
from storage.due import heartbeats
from tests.end_to_end.commands import PUBDICE, start_bot
from tests.end_to_end.regulars import PATIENCE, Regulars
from tests.wire import NoAck, World

SCHEMA_OF_1_1 = 16
_HASTY = """
import sys
from bot import cli
from bot.ops import lease
from storage.database import leases, running_bots
leases.TERM, lease._MARGIN, lease._RENEW_EVERY, running_bots._LONGEST_SILENCE = 3, 0.5, 0.3, 3
sys.exit(cli.main(["run"]))
"""
HASTY = [sys.executable, "-c", _HASTY]


async def start_waiting(world, folder, url, command=HASTY, **settings):
    """A process that says that it is healthy and waiting, and the task that ends as it connects."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings |= {"DATABASE_URL": url, "METRICS_PORT": str(port)}
    connecting = asyncio.create_task(world.start_bot(command, settings, cwd=folder))
    async with aiohttp.ClientSession() as web, asyncio.timeout(PATIENCE):
        while not connecting.done():
            with suppress(aiohttp.ClientError):
                health = await web.get(f"http://127.0.0.1:{port}/health")
                if health.status == 200 and "waiting" in await health.text():
                    return world.bots[-1], connecting
            await asyncio.sleep(0.05)
    await connecting
    raise AssertionError("It connected to Discord without waiting.")


async def test_the_second_waits_for_the_first_to_stop_even_with_more_shards(
    tmp_path, pgbouncer_url
):
    async with World() as w:
        w.recommended_shards = 2
        pair = Regulars(w, w.channel(guild=w.guild(shard=1)))
        first = await start_bot(w, tmp_path, pgbouncer_url, SHARD_COUNT="1")
        second, connecting = await start_waiting(
            w, tmp_path, pgbouncer_url, [*PUBDICE, "run"], SHARD_COUNT="2", SHARD_IDS="1"
        )
        await pair.play_moves(3)
        assert not w.gateway.connected(second.host)
        assert await first.stop() == 0
        await connecting
        await pair.play_moves(3)
        assert "Traceback" not in first.output + second.output


async def test_one_that_is_killed_or_stalls_is_replaced_and_does_no_more(tmp_path, postgres_url):
    async with World() as w:
        channel, ann, bob = w.channel(), w.user("Ann"), w.user("Bob")
        first = await w.start_bot(HASTY, {"DATABASE_URL": postgres_url}, cwd=tmp_path)
        second, connecting = await start_waiting(w, tmp_path, postgres_url)
        await first.kill()
        await connecting

        third, connecting = await start_waiting(w, tmp_path, postgres_url)
        second.process.send_signal(signal.SIGSTOP)
        with suppress(NoAck):  # only the stalled one has this, and Ann is told that it failed
            await w.slash(ann, channel, "give", player=bob, amount=30)
        await connecting
        again = await w.slash(ann, channel, "give", player=bob, amount=30)
        second.process.send_signal(signal.SIGCONT)
        assert await asyncio.wait_for(second.process.wait(), PATIENCE) == 1
        balance = await w.slash(ann, channel, "balance")
        await w.until(lambda: "tokens" in balance.message.text, PATIENCE)
        assert "**470**" in balance.message.text
        assert {c.host for c in w.calls if again.token in c.path and c.status < 300} == {third.host}
        assert "Traceback" not in second.output


async def test_one_with_a_bad_token_does_not_let_the_deploy_go_on(tmp_path, postgres_url):
    async with World() as w:
        await start_bot(w, tmp_path, postgres_url)
        with pytest.raises(RuntimeError, match="rejected DISCORD_TOKEN"):
            await start_waiting(w, tmp_path, postgres_url, DISCORD_TOKEN="a.b.c")


async def connected_as_1_1(url):
    """It is cut off from Discord, and so writes no heartbeat."""
    import psycopg

    with psycopg.connect(url, application_name="pubdice"):
        await asyncio.Event().wait()


async def beating_as_1_1(url):
    async with postgres_as_it_is(url, guest=True) as database:
        while True:
            async with database.write(0) as tx:
                await heartbeats.note(tx, 1, 0, time.time())
            await asyncio.sleep(0.2)


@pytest.fixture(params=[("postgres", connected_as_1_1, ""), ("pgbouncer", beating_as_1_1, "kept")])
def old(request):
    way, *rest = request.param
    return request.getfixturevalue(f"{way}_url"), *rest


async def test_an_upgrade_waits_for_a_bot_that_has_no_lease_and_backs_up(tmp_path, old):
    url, old_bot, folder = old
    async with World() as w, postgres_as_it_is(url, guest=True) as database:

        async def version():
            async with database.read() as tx:
                return await tx.value(f"SELECT MAX(version) FROM {HISTORY}")

        async def add_server(server):
            async with database.write(server) as tx:
                await tx.run("INSERT INTO servers (id) VALUES (?)", server)

        await migrate(database, "1.1", up_to=SCHEMA_OF_1_1)
        playing = asyncio.create_task(old_bot(url))
        _, connecting = await start_waiting(w, tmp_path, url, BACKUP_DIR=folder)
        await asyncio.wait([connecting], timeout=1.5)
        assert await version() == SCHEMA_OF_1_1
        await add_server(7)
        playing.cancel()
        await connecting
        assert await version() == len(migrations())
        (backup,) = (tmp_path / folder).glob("pubdice-schema16-*-expires-*.db")
        with closing(sqlite3.connect(backup)) as file:
            assert file.execute(f"SELECT MAX(version) FROM {HISTORY}").fetchone() == (16,)
            assert file.execute("SELECT id FROM servers").fetchall() == [(7,)]
        assert ("No daily backups are made" in w.bots[0].output) == (not folder)
