"""`python -m tests.keepsake.v1_0 CHECKOUT` made this keepsake. It runs only on 1.0's code."""

import argparse
import asyncio
from pathlib import Path

from tests import keepsake
from tests.released import use_release

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    checkout = parser.parse_args().checkout
    use_release("1.0", checkout)
    keepsake.__path__.insert(0, str(checkout / "tests" / "keepsake"))

    from tests.keepsake.v1_0.making import make

    asyncio.run(make())
