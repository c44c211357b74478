"""`python -m tests.simulation --steps N --seed S`: a longer run than the test suite's."""

import argparse
import asyncio
import gc
import secrets
import sys
import traceback
from collections import Counter
from pathlib import Path

from tests.simulation.driver import Failure, simulate
from tests.simulation.shortcuts import scratch_folder


def main():
    parser = argparse.ArgumentParser("python -m tests.simulation")
    parser.add_argument("--steps", type=int, default=20_000, help="for each seed")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--seeds", type=int, default=1, help="how many to run, counting up")
    parser.add_argument("--database", help="a blank one, for one seed (default: a temporary file)")
    arguments = parser.parse_args()
    if arguments.database and (arguments.seeds > 1 or Path(arguments.database).exists()):
        parser.error("--database takes a new file or a blank PostgreSQL database, and one seed")
    gc.freeze()
    total, failed = Counter(), []
    for seed in range(arguments.seed, arguments.seed + arguments.seeds):
        with scratch_folder() as folder:
            url = arguments.database or str(Path(folder, "simulation.db"))
            try:
                seen, digest = asyncio.run(simulate(url, seed, arguments.steps))
            except Failure:  # one seed must not cost a long run all the others
                traceback.print_exc()
                failed.append(seed)
                continue
        print(f"Seed {seed}: {arguments.steps:,} steps held. Digest {digest}.", flush=True)
        total += seen
    for what, times in sorted(total.items()):
        print(f"{times:>10,}  {what}")
    if failed:
        sys.exit(f"These seeds failed: {', '.join(map(str, failed))}")


if __name__ == "__main__":
    main()
