#!/usr/bin/env python3
"""Start pubdice from a checkout, in an environment of its own made from pinned versions.

    python run.py                 run the bot or, with no token, the demo
    python run.py test [ARGS]     run the tests, passing ARGS to pytest
    python run.py COMMAND [ARGS]  run `pubdice COMMAND ARGS`

This file keeps to the standard library, and to syntax that old Pythons can read.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

OLDEST_PYTHON = (3, 11)
WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
PUBDICE = VENV / ("Scripts/pubdice.exe" if WINDOWS else "bin/pubdice")
HOME_NOTE = VENV / "pubdice-home"  # an environment breaks when its folder moves
UNFINISHED_NOTE = VENV / "pubdice-unfinished"
NO_TOKEN = 3
ASK_FOR_TOKEN = """
import sys
from bot.config import SettingsError, load_settings
try:
    sys.exit(0 if load_settings().discord_token else int(sys.argv[1]))
except SettingsError:
    pass  # `pubdice run` explains it
"""


def say(news: str) -> None:  # A SyntaxError here means Python 2: use python3.
    print(news, file=sys.stderr, flush=True)


def fail(problem: str) -> NoReturn:
    say(problem)
    sys.exit(2)


def environment_is_sound() -> bool:
    if UNFINISHED_NOTE.exists() or not PYTHON.exists():
        return False
    if HOME_NOTE.exists() and HOME_NOTE.read_bytes() != bytes(ROOT):
        return False
    check = f"import pip, sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    return subprocess.call([str(PYTHON), "-c", check], stderr=subprocess.DEVNULL) == 0


def make_environment() -> None:
    say(f"Making an environment in {VENV}")
    # This process may itself have been started from the environment that is about to go.
    python = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    if VENV.exists():
        shutil.rmtree(VENV)
    VENV.mkdir()
    UNFINISHED_NOTE.touch()
    if subprocess.call([python, "-m", "venv", str(VENV)], stdout=sys.stderr):
        fail("Cannot make the environment. On Debian or Ubuntu: sudo apt install python3-venv")
    UNFINISHED_NOTE.unlink()


def pip_install(*arguments: str) -> None:
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    UNFINISHED_NOTE.touch()
    status = subprocess.call([*command, *arguments], stdin=subprocess.DEVNULL, stdout=sys.stderr)
    if status >= 0:  # pip tidies up after itself unless it is killed
        UNFINISHED_NOTE.unlink()
    if status:
        fail("Installing failed, as pip says above. Check the connection, then run this again.")


def prepare(purpose: str) -> None:
    """Bring the environment up to requirements/PURPOSE.txt."""
    if not environment_is_sound():
        make_environment()
    pins, note = ROOT / "requirements" / f"{purpose}.txt", VENV / f"pubdice-{purpose}"
    digest = hashlib.sha256(pins.read_bytes()).hexdigest()
    if PUBDICE.exists() and note.exists() and note.read_text() == digest:
        return
    say(f"Installing requirements/{pins.name}. This can take a minute, once.")
    pip_install("--no-deps", "--requirement", str(pins))
    pip_install("--no-deps", "--no-build-isolation", "--editable", str(ROOT))
    HOME_NOTE.write_bytes(bytes(ROOT))
    note.write_text(digest)


def become(program: Path, *arguments: str) -> NoReturn:
    """Hand this process over, so that signals and the exit code are the program's own."""
    command = [str(program), *arguments]
    if WINDOWS:  # which has no true exec, and sends Ctrl-C to the child as well
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(program, command)


def run_tests(arguments: "list[str]") -> NoReturn:
    prepare("dev")
    os.chdir(ROOT)
    # Starting workers costs more than it saves on a single file.
    one_file = sum(".py" in argument for argument in arguments) == 1
    workers = [] if one_file else ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"]
    become(PYTHON, "-m", "pytest", *workers, *arguments)


def default_command() -> str:
    prepare("bot")
    if subprocess.call([str(PYTHON), "-P", "-c", ASK_FOR_TOKEN, str(NO_TOKEN)]) != NO_TOKEN:
        return "run"
    say("No DISCORD_TOKEN is set, so this is the demo. To play on Discord: python run.py setup")
    return "demo"


def main(arguments: "list[str]") -> NoReturn:
    if sys.version_info < OLDEST_PYTHON:
        fail(
            f"pubdice needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
            "Get it from https://www.python.org/downloads/ and run this again with it."
        )
    if arguments[:1] == ["test"]:
        run_tests(arguments[1:])
    arguments = arguments or [default_command()]
    prepare("demo" if arguments[0] == "demo" else "bot")
    become(PUBDICE, *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        fail(f"Cannot prepare {VENV}: {error}")
