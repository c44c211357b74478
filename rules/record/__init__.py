"""The record of a settled game, which proves its own dice: docs/developers/record-format.md."""

from rules.record.checker import Mismatch, check
from rules.record.reader import MOST_BYTES, Unreadable, loads
from rules.record.seal import Record, fingerprint
from rules.record.writer import dumps, record_of

__all__ = [
    "MOST_BYTES",
    "Mismatch",
    "Record",
    "Unreadable",
    "check",
    "dumps",
    "fingerprint",
    "loads",
    "record_of",
]
