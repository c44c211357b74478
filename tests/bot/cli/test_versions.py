"""Libraries that are too old are refused by name."""

import sqlite3
import tomllib
from importlib.metadata import version

import pytest

from bot.cli import commands
from storage.database import Unusable
from storage.database.engines import open_database


async def test_an_old_sqlite_is_refused_before_any_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 30, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.30.1")
    with pytest.raises(Unusable, match=r"needs SQLite 3\.3\d or later.* 3\.30\.1"):
        await open_database(str(tmp_path / "pub.db"))
    assert not list(tmp_path.iterdir())


def test_an_openskill_that_rates_differently_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(commands, "version", lambda n: "6.1.3" if n == "openskill" else version(n))
    assert commands.main(["check"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "needs openskill 6.2" in line and "6.1.3" in line


def test_the_refusal_agrees_with_what_is_installed(pytestconfig):
    project = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text())["project"]
    major, minor = map(int, commands._OPENSKILL.split("."))
    assert f"openskill>={major}.{minor},<{major}.{minor + 1}" in project["dependencies"]
