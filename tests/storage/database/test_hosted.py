"""PostgreSQL as providers offer it: behind a pooler, with TLS, and with other clients' settings."""

import asyncio
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest

from storage.database import Unavailable, Unreachable, engines
from storage.database.engines import open_when_up
from tests.postgres import PrivatePostgres, run_sql
from tests.storage.database.support import add_purse, contents, opened, refusal


@pytest.fixture(scope="module")
def server():
    """With a certificate of its own making, for 127.0.0.1."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    with PrivatePostgres() as server:
        data = server.folder / "data"
        command = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=pub "
            "-addext subjectAltName=IP:127.0.0.1 -keyout server.key -out server.crt"
        )
        subprocess.run(command.split(), cwd=data, user=server.user, capture_output=True, check=True)
        with (data / "postgresql.conf").open("a") as settings:
            settings.write("ssl = on\n")
        logins = data / "pg_hba.conf"
        logins.write_text("host all landlady 127.0.0.1/32 scram-sha-256\n" + logins.read_text())
        server.restart()
        server.certificate = data / "server.crt"
        yield server


@pytest.fixture(params=["postgres", "pgbouncer"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


async def test_commits_stay_durable_where_the_default_is_not(url, postgres_url):
    async with opened(postgres_url) as database, database.write(0) as transaction:
        name = urlsplit(url).path[1:]
        await transaction.run(f"ALTER DATABASE {name} SET synchronous_commit = off")
    async with opened(url, patience=2) as database, database.write(1) as transaction:
        assert await transaction.value("SHOW synchronous_commit") == "on"
        assert await transaction.value("SHOW lock_timeout") == "2s"
        assert await transaction.value("SHOW idle_in_transaction_session_timeout") == "12s"


async def test_two_bots_share_a_poolers_sessions_and_leave_nothing_in_them(pgbouncer_url):
    async def count(database, purse):
        async with database.write(purse) as transaction:
            seen = await transaction.value("SELECT tokens FROM purses WHERE id = ?", purse)
            await transaction.run("UPDATE purses SET tokens = ? WHERE id = ?", seen + 1, purse)
            return await transaction.value("SELECT COUNT(*) FROM pg_prepared_statements")

    async with opened(pgbouncer_url) as one, opened(pgbouncer_url) as other:
        for purse in (1, 2, 3):
            await add_purse(one, purse, tokens=0)
        assert not any(await asyncio.gather(*map(count, [one, other] * 15, [1, 2, 3] * 10)))
        assert await contents(one) == [(1, 10), (2, 10), (3, 10)]


@pytest.mark.parametrize(
    "query",
    [
        "pgbouncer=true&connection_limit=1&pool_timeout=20&schema=public",
        "sslmode=prefer&channel_binding=prefer&connect_timeout=10&supa=base-pooler.x&",
    ],
)
async def test_other_clients_settings_do_no_harm(url, query):
    async with opened(f"{url}?{query}".replace("postgresql:", "postgresql+asyncpg:")) as database:
        await add_purse(database, 1)
        assert await contents(database) == [(1, 10)]


async def test_a_schema_is_honoured(url):
    async with opened(url) as database, database.write(0) as transaction:
        await transaction.run('CREATE SCHEMA "The pub"')
    async with opened(f"{url}?schema=The%20pub") as database:
        await add_purse(database, 1)
    async with opened(url) as database:
        assert await contents(database) == []
        assert await contents(database, '"The pub".purses') == [(1, 10)]


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("channel_binding=require", "channel_binding"),
        ("channel_binding=require&sslmode=disable", "channel_binding"),
        ("channel_binding=hunter2", "channel_binding"),
        ("gssencmode=require", "gssencmode"),
        ("require_auth=scram-sha-256", "require_auth"),
        ("sslrootcert=hunter2", "sslrootcert"),
        ("sslmode=require", "sslmode"),
        ("ssl=true", "no TLS"),
        ("colour=hunter2", "colour"),
    ],
)
async def test_what_cannot_be_honoured_is_refused_by_name(pgbouncer_url, query, named):
    message = await refusal(f"{pgbouncer_url}?{query}")
    assert named in message
    assert "hunter2" not in message
    assert "pg_isready" not in message


async def test_a_poolers_refusals_are_told_apart(pgbouncer_url):
    assert "createdb" in await refusal(f"{pgbouncer_url}_missing")
    assert "refused the login" in await refusal(pgbouncer_url.replace("://", "://no"))


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("sslaccept=strict", "sslmode"),
        ("sslmode=verify-full", "sslmode"),
        ("sslrootcert=system", "sslrootcert"),
    ],
)
async def test_a_certificate_must_be_vouched_for(server, query, named, monkeypatch):
    message = await refusal(f"{server.url}?{query}")
    assert "certificate failed its check" in message
    assert named in message
    monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))
    async with opened(f"{server.url}?{query}") as database, database.read() as snapshot:
        assert await snapshot.value("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")


async def test_a_providers_own_root_certificate_will_do(server):
    url = f"{server.url}?sslmode=verify-full&sslrootcert={server.certificate}"
    async with opened(url) as database:
        assert await contents(database) == []
    assert "colour" in await refusal(f"{server.url}?colour=red")


async def test_a_login_is_bound_to_its_channel_or_refused(server):
    run_sql(server.url, "CREATE ROLE landlady SUPERUSER LOGIN PASSWORD '50% proof'")
    strict = "?sslmode=require&channel_binding=require&require_auth=scram-sha-256"
    url = server.url.replace("postgres@", "landlady:50% proof@") + strict
    async with opened(url) as database:
        assert await contents(database) == []
    assert "refused the login" in await refusal(url.replace("proof", "froth"))
    assert "channel_binding" in await refusal(f"{server.url}?channel_binding=require")


async def test_a_setting_for_the_server_reaches_it(url):
    async with opened(f"{url}?TimeZone=Asia/Tokyo") as database, database.read() as snapshot:
        assert await snapshot.value("SHOW TimeZone") == "Asia/Tokyo"


async def test_of_several_hosts_the_one_that_can_be_written_is_taken(server, postgres_url):
    parts = urlsplit(postgres_url)
    user, _, primary = parts.netloc.rpartition("@")
    name = parts.path[1:]
    run_sql(server.url, f"CREATE DATABASE {name}")
    run_sql(server.url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    if parts.username != "postgres":
        run_sql(server.url, f"CREATE ROLE {parts.username} LOGIN")
    async with opened(f"postgresql://{user}@127.0.0.1:{server.port},{primary}/{name}") as database:
        await add_purse(database, 1)
    async with opened(postgres_url) as database:
        assert await contents(database) == [(1, 10)]


async def test_a_server_that_is_still_starting_is_waited_for(server, monkeypatch):
    monkeypatch.setattr(engines, "_BETWEEN_TRIES", 0.02)
    await asyncio.to_thread(server.stop)
    try:
        with pytest.raises(Unreachable) as caught:
            await open_when_up(server.url, 0.1)
        assert isinstance(caught.value, Unavailable)
        opening = asyncio.create_task(open_when_up(server.url, 60))
    finally:
        await asyncio.to_thread(server.start)
    await (await opening).close()
