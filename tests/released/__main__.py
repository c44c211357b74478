"""`python -m tests.released VERSION CHECKOUT` takes the snapshot of a release from its own code."""

import argparse
import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from pytest import MonkeyPatch

from tests.released import examples, inputs, use_release, write


async def main(version, checkout):
    use_release(version, checkout)
    from tests.pub import open_pub

    with TemporaryDirectory() as folder, MonkeyPatch.context() as monkeypatch:
        async with open_pub(str(Path(folder, "pubdice.db")), monkeypatch) as pub:
            write(version, "inputs", inputs.as_lines(inputs.describe(pub.bot)))
    examples.path_of(version).write_text(examples.copied_from(checkout), "utf-8", newline="\n")
    answers = json.dumps(examples.answers_to_the_batch(version), indent=1) + "\n"
    examples.path_of(version, "odds.json").write_text(answers, "utf-8", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    parser.add_argument("checkout", type=Path)
    asyncio.run(main(**vars(parser.parse_args())))
