"""A server after some days of play under 1.0. Open it with `tests.keepsake.opening`."""

import json
from pathlib import Path

DUMP = Path(__file__).with_name("database.sql")
SCENE = Path(__file__).with_name("discord.json")
"""The ids and the time, and the number of each closed table by what it is a case of."""
FIGURES = Path(__file__).with_name("figures.json")
"""Wallets, boards, ratings and the rest, as 1.0 read them."""
RECORDS = Path(__file__).with_name("records.json")
"""For each settled game, the fingerprint and the file that `/verify` gave."""
PRESSES = Path(__file__).with_name("presses.json")
"""A live button or menu of every verb, and what 1.0 did when they were pressed in this order."""


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def write(path, entries):
    """One entry to a line."""

    def dumps(value):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    lines = ",\n".join(f"{dumps(str(key))}: {dumps(value)}" for key, value in entries.items())
    path.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8", newline="\n")
