"""Fixtures for every test: a fresh database on each engine, and repeatable property tests."""

import gc
import os
import uuid
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, settings

from storage.engines import open_database
from tests.postgres import HOW_TO_RUN, PrivatePgBouncer, through

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


def pytest_collection_finish():
    """What has loaded by now lives for good, and looking through it again and again is slow."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """pytest prints one line for skips that share a place, so all of PostgreSQL's get one."""
    report = yield
    if report.skipped and isinstance(report.longrepr, tuple) and HOW_TO_RUN in report.longrepr[2]:
        report.longrepr = str(item.config.rootpath / "docs/developers/testing.md"), None, HOW_TO_RUN
    return report


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'pubdice.db'}"


@pytest.fixture
async def postgres_url():
    server = os.environ.get("PUBDICE_TEST_POSTGRES")
    if not server:
        pytest.skip(HOW_TO_RUN)
    import asyncpg

    name = f"pubdice_test_{uuid.uuid4().hex}"
    connection = await asyncpg.connect(server)
    try:
        await connection.execute(f"CREATE DATABASE {name}")
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        await connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
    finally:
        await connection.close()


@pytest.fixture(scope="session")
def pgbouncer_port():
    """Of the PgBouncer that `.ci/run` started, or else of a private one."""
    if not (server := os.environ.get("PUBDICE_TEST_POSTGRES")):
        pytest.skip(HOW_TO_RUN)
    if port := os.environ.get("PUBDICE_TEST_PGBOUNCER_PORT"):
        yield int(port)
    else:
        with PrivatePgBouncer(server) as pooler:
            yield pooler.port


@pytest.fixture
def pgbouncer_url(pgbouncer_port, postgres_url):
    return through(pgbouncer_port, postgres_url)


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """The address of a database that nobody has opened yet."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def database(database_url):
    database = await open_database(database_url)
    yield database
    await database.close()
