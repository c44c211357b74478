"""The table of old names leads where it says, and the project itself uses none of them."""

import ast
import pickle
import re
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import patch

import pytest

from bot.tables.workers import Workers
from cogs.setup import COGS
from compat.old_names import ATTRIBUTES, MODULES, NAMES
from tests.pub import open_pub

ROOT = Path(__file__).parents[2]
FLOORS = ["bot", "cogs", "rules", "storage"]
MAY_USE_OLD_NAMES = [ROOT / "tests" / "compat"]


def test_an_old_path_gives_the_very_module_that_moved():
    for old, new in MODULES.items():
        assert import_module(old) is import_module(new)
        assert import_module(old).__spec__.name == new
        assert not (ROOT / old.replace(".", "/")).with_suffix(".py").exists(), f"{old} is hidden"


def test_an_old_name_is_read_and_patched_at_its_new_home():
    for old, new in NAMES.items():
        original = resolve_name(new)
        assert resolve_name(old) is original
        with patch(old.replace(":", ".")) as stand_in:
            assert resolve_name(new) is resolve_name(old) is stand_in
        assert resolve_name(new) is resolve_name(old) is original


def test_a_star_import_and_a_pickle_find_old_names():
    found = {}
    exec("from bot.thinking import *", found)
    assert found["Thinker"] is Workers and "own_process" in found
    assert pickle.loads(b"cbot.thinking\nThinker\n.") is Workers


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        import_module("cogs.tokens.nothing")
    with pytest.raises(AttributeError, match=r"'bot\.privacy' has no attribute 'nothing'"):
        resolve_name("bot.privacy:nothing")


def test_old_names_work_in_a_fresh_process_and_load_no_more_than_they_need():
    program = (
        "import sys; from storage.statement import Line; import bot.door; bot.door.check_place;"
        "assert 'discord' not in sys.modules and 'compat.adapters' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


async def test_a_spawned_worker_knows_old_names():
    workers = Workers()
    try:
        assert await workers.ask(resolve_name, "bot.thinking:Thinker") is Workers
    finally:
        workers.close()


async def test_the_bot_answers_to_old_names(sqlite_url, monkeypatch):
    async with open_pub(sqlite_url, monkeypatch) as pub:
        bot = pub.bot
        for old in ("cogs.seat:Seat", "cogs.admin:Books", "cogs.reception:Reception"):
            kind, name = resolve_name(old), old.partition(":")[2]
            assert type(bot.cogs[name]) is kind
            assert bot.get_cog(name) is bot.get_cog(kind.__name__) is bot.cogs[name]
        assert bot.get_cog("Nothing") is None
        assert await bot.remove_cog("Seat") and await bot.remove_cog("BoxHolder")
        assert not {"Seat", "Box"} & set(bot.cogs)

        assert bot.thinker is bot.workers
        with patch.object(bot, "thinker") as stand_in:
            assert bot.workers is stand_in
        assert isinstance(bot.workers, Workers)


def test_the_old_lists_hold_cogs_that_the_bot_has():
    for package, size in {"admin": 7, "records": 4, "tokens": 4}.items():
        assert len(set(resolve_name(f"cogs.{package}:COGS")) & set(COGS)) == size


def _old_names_in(source):
    """Looks at imports, at what is read from imported modules, and at patch strings."""
    tree, imported, used = ast.parse(source), {}, set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            used |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                imported[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                used.add(f"{node.module}.{alias.name}")
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            used.add(node.value)
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            used.add(f"{imported.get(node.value.id)}.{node.attr}")
    return {name for name in used if OLD.match(name)}


def _spellings(old):
    module, _, name = old.partition(":")
    return f"{module}.{name}", f"{MODULES.get(module, module)}.{name}"


OLD = re.compile(
    "({})(\\.|$)".format(
        "|".join(map(re.escape, [*MODULES, *(each for old in NAMES for each in _spellings(old))]))
    )
)


@pytest.mark.parametrize(
    "source",
    [
        "import bot.door",
        "from bot import door",
        "from bot.door import check_place",
        "from bot.tables.workers import Thinker",
        "from bot import privacy\nprivacy.erase",
        "patch('bot.thinking.MOST_QUESTIONS_WAITING')",
    ],
)
def test_the_search_for_old_names_finds_each_kind(source):
    assert _old_names_in(source)


def test_the_project_uses_no_old_name():
    files = [ROOT / "run.py"]
    for folder in [*FLOORS, "compat/adapters", "tests"]:
        files += (ROOT / folder).rglob("*.py")
    attributes = re.compile("|".join(rf"\.{old.rpartition('.')[2]}\b" for old in ATTRIBUTES))
    found = {}
    for file in files:
        if not set(file.parents).intersection(MAY_USE_OLD_NAMES):
            source = file.read_text("utf-8")
            if names := _old_names_in(source) | set(attributes.findall(source)):
                found[str(file.relative_to(ROOT))] = names
    assert found == {}


def test_the_wheel_and_the_image_hold_the_table():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    assert "compat" in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert "!compat" in (ROOT / ".dockerignore").read_text("utf-8").split()
