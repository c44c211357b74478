"""`python -m tests.keepsake.v1_1 CHECKOUT` made this keepsake. It runs only on 1.1's code."""

import argparse
import asyncio
from pathlib import Path

from tests.released import use_release

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    use_release("1.1", parser.parse_args().checkout)

    from tests.keepsake.v1_1.making import make

    asyncio.run(make())
