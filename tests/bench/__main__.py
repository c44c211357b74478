"""`python -m tests.bench [NAME ...]` runs the benchmarks: all of them, unless some are named."""

import argparse
from importlib import import_module

NAMES = (
    "moves",
    "languages",
    "growth",
    "start",
    "overload",
    "night",
    "cup",
    "pool",
    "wallets",
    "waiting",
    "reviews",
    "drawing",
    "shut_the_box",
    "leaderboards",
    "month",
    "load",
)


def main():
    parser = argparse.ArgumentParser("python -m tests.bench", epilog=", ".join(NAMES))
    parser.add_argument("names", nargs="*", metavar="NAME")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"no benchmark {', '.join(unknown)}; there are {', '.join(NAMES)}")
    for name in names:
        benchmark = import_module(f"tests.bench.{name}")
        print(f"\n## {name}: {benchmark.__doc__.splitlines()[0]}", flush=True)
        benchmark.main()


if __name__ == "__main__":
    main()
