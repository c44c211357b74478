import asyncio
import os
import signal
import sys

import pytest

from rules.pubs import key_of_chat
from storage.database import NO_SERVER, Unavailable, Unreachable
from storage.database.engines import open_database
from tests.postgres import PrivatePostgres
from tests.proxy import proxied
from tests.storage.database.support import add_purse, contents, opened, refusal


@pytest.fixture(scope="module")
def server():
    with PrivatePostgres() as server:
        yield server


async def test_a_missing_driver_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "pip install" in await refusal("postgres://127.0.0.1/pub")


async def test_bots_that_start_together_migrate_once(postgres_url):
    databases = await asyncio.gather(*(open_database(postgres_url) for _ in range(5)))
    try:
        assert await contents(databases[0], "pubdice_migrations") == [(1, "0001_purses.sql")]
    finally:
        for database in databases:
            await database.close()


async def test_another_programs_database_is_refused(postgres_url):
    async with opened(postgres_url) as database:
        async with database.write(0) as transaction:
            await transaction.run("DROP TABLE pubdice_migrations")
        assert "another program" in await refusal(postgres_url)
        async with database.read() as snapshot:
            assert await snapshot.tables() == {"purses": set(), "notes": {"purses"}}


async def test_two_bots_take_turns_on_one_server(postgres_url):
    async def count(database):
        async with database.write(1) as transaction:
            seen = await transaction.value("SELECT tokens FROM purses")
            await transaction.run("UPDATE purses SET tokens = ?", seen + 1)

    async with opened(postgres_url) as one, opened(postgres_url) as other:
        await add_purse(one, 1, tokens=0)
        await asyncio.gather(*map(count, [one, other] * 20))
        assert await contents(one) == [(1, 40)]


async def test_a_busy_server_does_not_hold_up_another(postgres_url):
    async with opened(postgres_url) as database:
        async with database.write(1):
            queue = asyncio.gather(*(add_purse(database, n) for n in range(30)))
            await asyncio.sleep(0.05)
            await add_purse(database, 99, server=2)
            assert await contents(database) == [(99, 10)]
        await queue


@pytest.mark.parametrize("pub", [1, key_of_chat(10**17)])
async def test_one_who_takes_every_turn_has_the_database_alone(postgres_url, pub):
    async with opened(postgres_url) as database, database.write(NO_SERVER) as alone:
        await alone.take_every_turn()
        async with opened(postgres_url, guest=True, patience=0.3) as other:
            with pytest.raises(Unavailable, match="lock timeout"):
                await add_purse(other, 1, server=pub)


async def test_a_turn_that_is_stuck_is_given_up_on_before_others_suffer(postgres_url, monkeypatch):
    monkeypatch.setattr("storage.database.engines.postgres._LONGEST_HOLD_UP", 0.1)
    async with opened(postgres_url, patience=3_600) as database, database.write(1):
        with pytest.raises(Unavailable, match="lock timeout"):
            async with database.write(NO_SERVER) as spanning:
                assert await spanning.take_free_turns([1, 2]) == {2}
                await spanning.take_every_turn()


async def test_a_bot_waits_for_a_server_that_is_read_only(postgres_url):
    async with opened(postgres_url) as database, database.write(NO_SERVER) as tx:
        name = await tx.value("SELECT current_database()")
        await tx.run(f'ALTER DATABASE "{name}" SET default_transaction_read_only = on')
    with pytest.raises(Unreachable, match="read-only"):
        await open_database(postgres_url)
    async with opened(postgres_url, guest=True) as replica:
        assert await contents(replica) == []


async def test_what_needs_no_answer_travels_with_the_commit(postgres_url):
    async with proxied(postgres_url) as proxy, opened(proxy.url) as database:
        async with database.write(1) as tx:
            proxy.trips = 0
            for purse, ending in enumerate(["RELEASE", "ROLLBACK TO", "RELEASE"]):
                await tx.run_soon("SAVEPOINT act")
                await tx.run_many("INSERT INTO purses VALUES (?, ?)", [(purse, 5)])
                await tx.run_soon(f"{ending} act")
        assert proxy.trips <= 1
        assert await contents(database) == [(0, 5), (2, 5)]


async def test_the_server_sees_no_value_in_a_statements_text(postgres_url):
    sql = "INSERT INTO notes VALUES (1, 1, current_query(), length(?))"
    async with opened(postgres_url) as database:
        await add_purse(database, 1)
        async with database.write(1) as tx:
            await tx.run_soon(sql, "secret")
        assert await contents(database, "notes") == [(1, 1, sql.replace("?", "$1"), 6)]


async def test_a_check_names_a_constraint_that_was_never_validated(postgres_url):
    async with opened(postgres_url) as database:
        async with database.write(0) as transaction:
            await transaction.run("ALTER TABLE purses ADD CONSTRAINT few CHECK (id < 9) NOT VALID")
        assert await database.integrity() == ["constraint few has not been validated"]


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("postgres:hunter2@127.0.0.1:{port}/missing", "createdb"),
        ("nobody:hunter2@127.0.0.1:{port}/postgres", "refused the login"),
        ("postgres@127.0.0.1:hunter2/postgres", "cannot be read"),
        ("postgres@127.0.0.1:{port}/postgres?sslmode=hunter2", "cannot be read"),
    ],
)
async def test_a_refusal_never_shows_the_password(server, address, advice):
    message = await refusal("postgresql://" + address.format(port=server.port))
    assert advice in message
    assert "hunter2" not in message


async def test_the_adapter_recovers_after_a_restart(server):
    async with opened(server.url) as database:
        await add_purse(database, 1)
        with pytest.raises(Unavailable):
            async with database.write(1) as transaction:
                await transaction.run("INSERT INTO purses VALUES (2, 10)")
                await asyncio.to_thread(server.stop)
        try:
            with pytest.raises(Unavailable):
                await add_purse(database, 3)
            with pytest.raises(Unavailable):
                await contents(database)
            assert "pg_isready" in await refusal(server.url)
        finally:
            await asyncio.to_thread(server.start)
        await add_purse(database, 4)
        assert await contents(database) == [(1, 10), (4, 10)]
        await asyncio.to_thread(server.restart)  # this time while idle, and so unnoticed
        await add_purse(database, 5)
        assert len(await contents(database)) == 3


@pytest.mark.skipif(os.name != "posix", reason="needs SIGSTOP")
async def test_a_server_that_stops_answering_is_given_up_on(server):
    async with opened(server.url):
        pass
    async with opened(server.url, patience=0.3) as database:
        async with database.write(1) as transaction:
            backend = await transaction.value("SELECT pg_backend_pid()")
        os.kill(backend, signal.SIGSTOP)
        try:
            with pytest.raises(Unavailable, match="in time"):
                await asyncio.wait_for(add_purse(database, 1), 20)
        finally:
            os.kill(backend, signal.SIGCONT)
        async with database.write(1) as transaction:
            assert await transaction.value("SELECT pg_backend_pid()") != backend
