"""run.py with real venv and pip, on a toy checkout that needs no network."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
TOY = {
    "requirements/bot.txt": "",
    "requirements/demo.txt": "",
    "pyproject.toml": '[build-system]\nrequires=[]\nbuild-backend="backend"\nbackend-path=["."]',
    "backend.py": """
import os, zipfile
def build_editable(folder, config_settings=None, metadata_directory=None):
    name, info = "toy-1-py3-none-any.whl", "toy-1.dist-info/"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("toy.pth", os.getcwd())
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\\nName: toy\\nVersion: 1")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(info + "entry_points.txt", "[console_scripts]\\npubdice = bot:main")
        wheel.writestr(info + "RECORD", "")
    return name
""",
    "bot/__init__.py": "import os, sys\ndef main(): print(os.getpid(), *sys.argv[1:]); return 7",
    "bot/config.py": """
import pathlib, types
class SettingsError(Exception): pass
def load_settings():
    token = pathlib.Path("token").read_text()
    if token == "bad":
        raise SettingsError
    return types.SimpleNamespace(discord_token=token)
""",
}


@pytest.mark.skipif(os.name != "posix", reason="only POSIX hands the process over")
def test_from_a_half_made_environment_to_the_right_command(tmp_path):
    checkout = tmp_path / "a checkout"
    for name, text in (TOY | {".venv/bin/debris": ""}).items():
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        (checkout / name).write_text(text)
    shutil.copy(ROOT / "run.py", checkout)

    def run(*arguments, token=""):
        (tmp_path / "token").write_text(token)
        command = [sys.executable, checkout / "run.py", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        with subprocess.Popen(command, cwd=tmp_path, env=env, text=True, **pipes) as process:
            printed, said = process.communicate()
        assert process.returncode == 7, said
        pid, *received = printed.split()
        assert int(pid) == process.pid
        return received, said

    received, said = run("odds", "--batch")
    assert received == ["odds", "--batch"] and "bot.txt" in said
    assert not (checkout / ".venv/bin/debris").exists()
    assert run(token="good") == run(token="bad") == (["run"], "")
    received, said = run()
    assert received == ["demo"] and "No DISCORD_TOKEN" in said and "demo.txt" in said
    (checkout / "requirements/bot.txt").write_text("# changed")
    _, said = run("check")
    assert "bot.txt" in said and "Making" not in said


def pins(purpose):
    lines = (ROOT / "requirements" / f"{purpose}.txt").read_text().splitlines()
    return {Requirement(line) for line in lines if not line.startswith("#")}


def test_the_pins_agree_with_each_other_and_with_pyproject():
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text())
    extras, groups = pyproject["project"]["optional-dependencies"], pyproject["dependency-groups"]
    assert pins("bot") < pins("demo") < pins("dev")
    for purpose, declared in {
        "bot": pyproject["project"]["dependencies"] + extras["postgres"] + groups["build"],
        "demo": extras["demo"],
        "dev": groups["dev"],
    }.items():
        for wanted in map(Requirement, declared):
            found = [pin for pin in pins(purpose) if pin.name == canonicalize_name(wanted.name)]
            versions = [exact.version for pin in found for exact in pin.specifier]
            assert versions and all(v in wanted.specifier for v in versions), f"refresh {wanted}"
