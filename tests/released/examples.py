"""The examples that a release's user docs showed, copied as they stood."""

import io
import json
import re
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

FOR_CONTRIBUTORS = "adding-a-game.md", "testing.md", "writing-text.md"
"""These pages promise nothing."""
_BLOCK = re.compile(r"^```\w*\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
_KINDS = {
    ">>> ": "doctest",
    "import hashlib": "checker",
    "$ pubdice ": "console",
    "pubdice ": "commands",
    '{"game"': "batch",
    "/": "slash",
}
"""By how a block begins. Any other needs Discord, Docker or root, or is not a thing to run."""


class Example(NamedTuple):
    page: str
    kind: str
    text: str


def copied_from(checkout):
    sections = []
    for page in [checkout / "README.md", *sorted((checkout / "docs").rglob("*.md"))]:
        blocks = [b[0] for b in _BLOCK.finditer(page.read_text("utf-8")) if _kind_of(b[1])]
        if blocks and page.name not in FOR_CONTRIBUTORS:
            sections += [f"## {page.relative_to(checkout).as_posix()}\n", *blocks]
    return "\n".join(sections)


def path_of(version, name="examples.md"):
    return Path(__file__).with_name(version) / name


def shown_by(version, *kinds):
    _, *parts = re.split(r"^## (.*)\n", path_of(version).read_text("utf-8"), flags=re.MULTILINE)
    return [
        Example(page, kind, text)
        for page, blocks in zip(parts[::2], parts[1::2], strict=True)
        for text in _BLOCK.findall(blocks)
        if (kind := _kind_of(text)) in kinds or not kinds
    ]


def answers_to_the_batch(version):
    """The docs show only the questions, so the release's own answers are kept beside them."""
    from bot.cli import main

    (batch,) = shown_by(version, "batch")
    questions = io.TextIOWrapper(io.BytesIO(batch.text.encode()))
    with mock.patch("sys.stdin", questions), redirect_stdout(io.StringIO()) as answers:
        assert main(["odds", "--batch"]) == 0
    return [json.loads(line) for line in answers.getvalue().splitlines()]


def _kind_of(text):
    return next((kind for start, kind in _KINDS.items() if text.startswith(start)), None)
