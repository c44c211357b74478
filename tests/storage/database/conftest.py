"""The adapter is tested on a small schema of its own, so that these tests outlast the real one."""

import pytest

from storage.database import migrate

# The child sorts before its parent, so a copy that goes by name will fail.
SCHEMA = """
CREATE TABLE purses (id BIGINT PRIMARY KEY, tokens BIGINT NOT NULL CHECK (tokens >= 0));
CREATE TABLE notes (
    id BIGINT PRIMARY KEY,
    purse BIGINT NOT NULL REFERENCES purses (id),
    body TEXT,
    weight DOUBLE PRECISION
);
"""


@pytest.fixture(params=["sqlite", "postgres", "pgbouncer"])
def database_url(request):
    """Whatever the adapter promises, it promises through a pooler too."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(autouse=True)
def migrations(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("migrations")
    (folder / "0001_purses.sql").write_text(SCHEMA)
    monkeypatch.setattr(migrate, "FOLDER", folder)
    return folder


@pytest.fixture(autouse=True)
def wait_for_the_disk():
    """The adapter is tested with its real settings."""
