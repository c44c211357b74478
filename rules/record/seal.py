"""A chain of seals through a record, so that a change shows where it was made."""

import hmac
import json
from collections.abc import Iterator
from typing import Any

Record = dict[str, Any]

FORMAT = "pubdice-record"
VERSION = 1
SHORT_SEAL = 8
"""The hex digits kept beside the heading and each event. The result keeps all 64."""

_HEADING = ("format", "version", "game", "options", "setting", "seats", "commitment", "salt")


def seals(record: Record) -> Iterator[tuple[Record, str]]:
    """The heading, each event and the result, each with the seal that it should carry."""
    secret = bytes.fromhex(record["secret"])
    heading = (*_HEADING, *(name for name in ("tuning", "daily") if name in record))
    link = _link(secret, "", {name: record[name] for name in heading})
    yield record, link[:SHORT_SEAL]
    for event in record["events"]:
        link = _link(secret, link, event)
        yield event, link[:SHORT_SEAL]
    yield record["result"], _link(secret, link, record["result"])


def seal(record: Record) -> None:
    for part, mark in seals(record):
        part["seal"] = mark


def fingerprint(record: Record) -> str:
    """Stands for the whole of a checked record, and is short enough to compare by eye."""
    return "-".join(record["result"]["seal"][start : start + 4] for start in range(0, 20, 4))


def _link(secret: bytes, previous: str, part: Record) -> str:
    content = {name: value for name, value in part.items() if name != "seal"}
    text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return hmac.digest(secret, f"seal:{previous}:{text}".encode(), "sha256").hex()
