"""A database with unfinished games, which every later version must open and finish."""

import json
from pathlib import Path

DUMP = Path(__file__).with_name("database.sql")
SCENE = Path(__file__).with_name("discord.json")
"""What Discord showed when the dump was taken: the ids, and every live button."""


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def write(path, entries):
    """One entry to a line."""

    def dumps(value):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    lines = ",\n".join(f"{dumps(str(key))}: {dumps(value)}" for key, value in entries.items())
    path.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8", newline="\n")
