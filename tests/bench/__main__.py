"""`python -m tests.bench [NAME ...]` runs the benchmarks: all of them, unless some are named."""

import argparse
from importlib import import_module
from pathlib import Path

from tests.bench import asked

NAMES = (
    "moves",
    "languages",
    "growth",
    "start",
    "overload",
    "night",
    "cup",
    "distant",
    "crowds",
    "midnight",
    "computers",
    "pool",
    "card",
    "wallets",
    "export",
    "brisk",
    "reviews",
    "drawing",
    "shut_the_box",
    "leaderboards",
    "six_weeks",
    "load",
    "load_postgres",
)


def main():
    parser = argparse.ArgumentParser("python -m tests.bench", epilog=", ".join(NAMES))
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument(
        "--against", action="append", default=[], type=Path, help="another checkout, for `moves`"
    )
    parser.add_argument(
        "--length", default=1.0, type=float, help="shortens `moves`, `computers` and the loads"
    )
    arguments = parser.parse_args()
    asked.against, asked.length = [path.resolve() for path in arguments.against], arguments.length
    if strays := [path for path in asked.against if not (path / "bot" / "cli").is_dir()]:
        parser.error(f"{strays[0]} is not a checkout of pubdice")
    names = arguments.names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"no benchmark {', '.join(unknown)}; there are {', '.join(NAMES)}")
    for name in names:
        benchmark = import_module(f"tests.bench.{name}")
        print(f"\n## {name}: {benchmark.__doc__.splitlines()[0]}", flush=True)
        benchmark.main()


if __name__ == "__main__":
    main()
