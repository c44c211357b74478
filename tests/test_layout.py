"""import-linter keeps features apart only if it has been told of them."""

import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("floor", ["bot", "cogs"])
def test_every_folder_has_its_place_in_the_import_contracts(floor):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    contracts = project["tool"]["importlinter"]["contracts"]
    (layers,) = [each["layers"] for each in contracts if each.get("containers") == [floor]]
    folders = {file.parent.name for file in (ROOT / floor).glob("*/__init__.py")}
    assert folders <= set(re.findall(r"\w+", " ".join(layers)))
