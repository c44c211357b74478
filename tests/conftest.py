"""Fixtures for every test: a fresh database on each engine, and repeatable property tests."""

import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from storage.database.engines import sqlite
from tests.blank_databases import PostgresServer, open_quickly, run_apart, schema_is_real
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


_MOSTLY_WAITING = ("tests/browser/", "tests/end_to_end/")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, to use the time in which real processes keep tests waiting."""
    return (yield) + ("PYTEST_XDIST_AUTO_NUM_WORKERS" not in os.environ)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Each worker is dealt a run of the list, and two of them should begin with the long tests."""
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    if workers > 1:
        share = len(items) // workers
        slow = [[i for i in items if i.nodeid.startswith(folder)] for folder in _MOSTLY_WAITING]
        items[:] = slow[0] + [i for i in items if not i.nodeid.startswith(_MOSTLY_WAITING)]
        items[share:share] = slow[1]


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


@pytest.fixture(scope="session", autouse=True)
def _children_keep_their_bytecode(tmp_path_factory):
    """Where none may be left beside the source, each of them would compile all of it again."""
    with pytest.MonkeyPatch.context() as patch:
        if os.environ.get("PYTHONDONTWRITEBYTECODE"):
            own = tmp_path_factory.getbasetemp()
            shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
            patch.delenv("PYTHONDONTWRITEBYTECODE")
            patch.setenv("PYTHONPYCACHEPREFIX", str(shared / "bytecode"))
        yield


@pytest.fixture(autouse=True)
def wait_for_the_disk(monkeypatch):
    """Not in this process, unless a folder of tests overrides this. A real bot always waits."""
    monkeypatch.setattr(sqlite, "_WRITER_SETTINGS", (*sqlite._WRITER_SETTINGS, "synchronous = OFF"))


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'pubdice.db'}"


@pytest.fixture(scope="session")
def postgres_server():
    if not (url := os.environ.get("PUBDICE_TEST_POSTGRES")):
        pytest.skip(HOW_TO_RUN)
    server = PostgresServer(url)
    yield server
    run_apart(server.tidy_up())


@pytest.fixture
async def postgres_url(postgres_server, request):
    migrated = "database" in request.fixturenames and schema_is_real()
    async with postgres_server.database(migrated=migrated) as url:
        yield url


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
    database = await open_quickly(database_url)
    yield database
    await database.close()
