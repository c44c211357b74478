"""Looks over the write-ahead log that a crash left, before SQLite does.

SQLite takes the first bad frame for the end of the log, and says nothing. The formats are in
https://sqlite.org/fileformat2.html#walformat and https://sqlite.org/walformat.html.

If the `-shm` file is gone too, a log that was cut short, removed or damaged only in its last commit
cannot be told from a sound one.
"""

import shutil
import struct
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from storage.database import dated_files

_HEADER, _FRAME_HEADER, _INDEX_HEADER = 32, 24, 48
_BYTE_ORDERS = {0x377F0682: "<", 0x377F0683: ">"}
_INDEX_VERSION = 3007000

_Sums = tuple[int, int]


class _Index(NamedTuple):
    """What the `-shm` file says. SQLite writes it only once a commit is on disk."""

    salt: bytes
    committed: int
    in_the_database: int


def note_any_loss(path: Path) -> None:
    """Leave a note if committed writes are gone, as the evidence goes when SQLite opens the log.

    Nothing in this process may have the database open: closing a file drops its locks.
    """
    log = Path(f"{path}-wal")
    if noted_loss(path) or not _has_lost_commits(log, _read_index(Path(f"{path}-shm"))):
        return
    note = f"{log.name} was damaged, cut short or removed, so the latest writes are lost."
    with suppress(FileNotFoundError):
        shutil.copy(log, kept := dated_files.set_aside(log.parent, log.name, ".damaged"))
        note += f" What was left of it is in {kept.name}."
    _note_of(path).write_text(note, encoding="utf-8")


def noted_loss(path: Path) -> str | None:
    try:
        return _note_of(path).read_text(encoding="utf-8")
    except FileNotFoundError:
        return None


def forget_loss(path: Path) -> None:
    _note_of(path).unlink(missing_ok=True)


def is_anothers_log(path: Path) -> bool:
    """Whether a backup, which never has a log, was put where a crashed database left one."""
    log = Path(f"{path}-wal")
    with path.open("rb") as file:
        header = file.read(20)
    has_no_log = header.startswith(b"SQLite format 3") and header[18:] == b"\1\1"
    return has_no_log and log.exists() and log.stat().st_size > 0


def _note_of(path: Path) -> Path:
    return Path(f"{path}.lost")


def _read_index(path: Path) -> _Index | None:
    try:
        with path.open("rb") as file:
            data = file.read(2 * _INDEX_HEADER + 4)
    except FileNotFoundError:
        return None
    first, second = data[:_INDEX_HEADER], data[_INDEX_HEADER:-4]
    if first != second or len(first) < _INDEX_HEADER:
        return None
    version, committed, salt = struct.unpack_from("=I12xI12x8s", first)
    return (
        _Index(salt, committed, *struct.unpack("=I", data[-4:]))
        if version == _INDEX_VERSION
        else None
    )


def _has_lost_commits(log: Path, index: _Index | None) -> bool:
    awaited = index is not None and index.committed > index.in_the_database
    if not log.exists():
        return awaited
    with log.open("rb") as file:
        header = file.read(_HEADER)
        order = _BYTE_ORDERS.get(int.from_bytes(header[:4]))
        if len(header) < _HEADER:
            return awaited
        if order is None or _add_up(order, header[:24], (0, 0)) != _sums(header):
            # A header is synced before any frame follows it, so no crash leaves a bad one.
            return awaited or (index is None and bool(file.read(1)))
        sound, commits_beyond = _read_frames(file, header, order)
    if index and awaited and index.salt == header[16:24] and index.committed > sound:
        return True
    # A power cut can tear the one commit that was under way, which nobody had been told of.
    return commits_beyond > 1


def _read_frames(file: BinaryIO, header: bytes, order: str) -> tuple[int, int]:
    """How many frames SQLite will take, and how many commits lie beyond them."""
    size, salt, sums = _FRAME_HEADER + int.from_bytes(header[8:12]), header[16:24], _sums(header)
    sound, commits_beyond, broken = 0, 0, False
    while len(frame := file.read(size)) == size:
        ours = frame[8:16] == salt
        if not broken:
            sums = _add_up(order, frame[:8] + frame[_FRAME_HEADER:], sums)
            broken = not ours or sums != _sums(frame[:_FRAME_HEADER])
        sound += not broken
        commits_beyond += broken and ours and any(frame[4:8])
    return sound, commits_beyond


def _sums(header: bytes) -> _Sums:
    return struct.unpack(">II", header[-8:])


def _add_up(order: str, data: bytes, sums: _Sums) -> _Sums:
    first, second = sums
    for even, odd in struct.iter_unpack(f"{order}II", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return first, second
