"""Without PostgreSQL, the test command says once how to run what it skipped."""

import os
import subprocess
import sys
from pathlib import Path

from tests.postgres import HOW_TO_RUN

TESTS = """
import pytest
from tests import postgres

def test_one(postgres_url): ...
def test_two(postgres_url): ...
def test_other(): pytest.skip("there is no Chromium")

def test_private(monkeypatch):
    monkeypatch.setattr(postgres, "find_programs", lambda: None)
    postgres.PrivatePostgres()
"""


def test_postgres_skips_are_one_line_and_others_still_show(tmp_path):
    (tmp_path / "test_some.py").write_text(TESTS)
    root = Path(__file__).parent.parent
    options = (
        "-c",
        "pyproject.toml",
        "-p",
        "tests.conftest",
        "-p",
        "no:cacheprovider",
        "-p",
        "pytest_asyncio.plugin",
    )
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options, tmp_path],
        cwd=root,
        env=os.environ | {"PUBDICE_TEST_POSTGRES": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    other, ours = sorted(line for line in done.stdout.splitlines() if line.startswith("SKIPPED"))
    assert other.startswith("SKIPPED [1]") and other.endswith("there is no Chromium")
    assert ours == f"SKIPPED [3] {Path('docs/developers/testing.md')}: {HOW_TO_RUN}"
