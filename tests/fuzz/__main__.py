"""Fuzzes each reader in turn, in a process of its own. It needs `pip install atheris`."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

from tests.fuzz import COVERS

FIGURES = {
    "inputs": r"number_of_executed_units: (\d+)",
    "edges": r"cov: (\d+)",
    "ms for the slowest": r"slowest: (\d+)",
    "MB at most": r"peak_rss_mb: +(\d+)",
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(COVERS)}")
    parser.add_argument("--seconds", type=int, default=600, help="for each reader")
    parser.add_argument("--timeout", type=int, default=10, help="the most seconds for one input")
    parser.add_argument("--megabytes", type=int, default=1024, help="the most memory")
    parser.add_argument("--out", type=Path, help="keeps inputs and logs, for a later run to go on")
    args = parser.parse_args()
    if unknown := set(args.names) - set(COVERS):
        parser.error(f"there is no reader called {min(unknown)}")
    if not find_spec("atheris"):
        parser.error("run `pip install atheris` first")
    out = args.out or Path(tempfile.mkdtemp(prefix="pubdice-fuzz-"))
    print(f"Inputs and logs are in {out}.", flush=True)
    return max(fuzz(name, out / name, args) for name in args.names or COVERS)


def fuzz(name, folder, args):
    """1 if there was a fault."""
    folder.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "tests.fuzz.fuzzer", name, folder]
    command += [f"-max_total_time={args.seconds}", f"-timeout={args.timeout}"]
    command += [f"-rss_limit_mb={args.megabytes}"]
    began, before = time.monotonic(), os.times()
    with (folder / "log").open("w") as log:
        failed = subprocess.call(command, stdout=log, stderr=log)
    wall, cpu = time.monotonic() - began, sum(os.times()[2:4]) - sum(before[2:4])
    said = (folder / "log").read_text(errors="replace")
    if failed:
        print(*said.splitlines()[-40:], f"{name}: FAULT. See {folder / 'log'}.", sep="\n")
        return 1
    figures = (f"{int(re.findall(pattern, said)[-1]):,} {of}" for of, pattern in FIGURES.items())
    print(f"{name}: no fault in {wall:.0f} s ({cpu:.0f} s of CPU)", *figures, sep=", ", flush=True)
    return 0


sys.exit(main())
