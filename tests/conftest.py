"""Fixtures for every test: a fresh database on each engine, and repeatable property tests."""

import os
import uuid
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, settings

from storage.engines import open_database

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'pubdice.db'}"


@pytest.fixture
async def postgres_url():
    server = os.environ.get("PUBDICE_TEST_POSTGRES")
    if not server:
        pytest.skip("set PUBDICE_TEST_POSTGRES=postgresql://user@127.0.0.1:PORT/postgres")
    import asyncpg

    name = f"pubdice_test_{uuid.uuid4().hex}"
    connection = await asyncpg.connect(server)
    try:
        await connection.execute(f"CREATE DATABASE {name}")
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        await connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
    finally:
        await connection.close()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """The address of a database that nobody has opened yet."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def database(database_url):
    database = await open_database(database_url)
    yield database
    await database.close()
