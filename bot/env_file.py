"""Reading and writing a .env file, however an editor or a shell has saved it."""

import codecs
import io
import os
import re
import tempfile
from pathlib import Path

from dotenv.parser import Binding, parse_stream

ENV_FILE = Path(".env")


def read_text(path: Path) -> str:
    """The text, with plain newlines. Bytes that are not UTF-8 survive being written back."""
    if not path.is_file():
        return ""
    data = path.read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif 0 in data[:2]:  # UTF-16 without a byte-order mark
        text = data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    else:
        text = data.decode("utf-8", "surrogateescape")
    return re.sub(r"\r+\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a")


def numbered_entries(text: str) -> list[tuple[int, Binding]]:
    """Each entry with the number of its line, leaving out comments."""
    return [
        (number, entry)
        for number, line in enumerate(text.split("\n"), start=1)
        # Line by line, so that a quote left open cannot swallow the settings below it.
        for entry in parse_stream(io.StringIO(line))
        if entry.key or entry.error
    ]


def save_setting(path: Path, name: str, value: str) -> None:
    """Set one value and keep the other lines. Only the owner can read the new file."""
    path = path.resolve()
    text = read_text(path)
    sets_it = re.compile(rf"^[^\S\n]*(export\s+)?{name}\b.*", re.IGNORECASE | re.MULTILINE)
    first = sets_it.search(text)
    if first:
        before, after = text[: first.start()], sets_it.sub("", text[first.end() :])
    else:
        before, after = text.removesuffix("\n") + "\n" if text else "", "\n"
    _replace(path, f"{before}{name}={value}{after}")


def _replace(path: Path, text: str) -> None:
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".env.")  # mode 600
    try:
        with open(handle, "w", encoding="utf-8", errors="surrogateescape") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
