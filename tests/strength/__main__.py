"""Measures the computer players: `python -m tests.strength [GAME] [--games N]`."""

import argparse
import os
from importlib import import_module

from rules.games import GAMES


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.strength")
    parser.add_argument("game", nargs="?", choices=GAMES, help="all, if none is named")
    parser.add_argument("--games", type=int, default=4000, help="games for each figure")
    chosen = parser.parse_args()
    if chosen.games < 2:
        parser.error("--games must be at least 2, or a figure has no error")
    # Set before numpy loads, so that one thread's clock sees all the work.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    for game in [chosen.game] if chosen.game else GAMES:
        import_module(f"tests.strength.{game.replace('-', '_')}").main(chosen.games)


if __name__ == "__main__":
    main()
