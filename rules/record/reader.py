"""Reading a record from bytes that anyone may have written, or saved again in an editor."""

import json
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag, ValidationError

from rules.record.seal import FORMAT, VERSION, Record

MOST_BYTES = 16 * 2**20
MOST_NESTING = 8
MOST_BRACKETS = 400_000
MOST_FIELDS = 32

_MOVED, _ABSENT = "a move", "an absence"
_NESTS = (dict, list)
_TOO_DEEP = f"it is nested more than {MOST_NESTING} deep"


class Unreadable(Exception):
    """It is not a record that this version can check. The text says why."""


def loads(data: bytes) -> Record:
    """A record of the right shape, from UTF-8, UTF-16 or UTF-32. It may not be true."""
    if len(data) > MOST_BYTES:
        raise Unreadable(f"it is larger than {MOST_BYTES // 2**20} MiB")
    if data.count(b"[") + data.count(b"{") > MOST_BRACKETS:
        raise Unreadable(f"it has more than {MOST_BRACKETS:,} lists and objects")
    try:
        record = json.loads(data, object_pairs_hook=_object, parse_float=_number)
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except ValueError as error:
        raise Unreadable(f"it is not JSON ({error})") from None
    _check_nesting(record)
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise Unreadable("it is not a pubdice record")
    version = record.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Unreadable(f"it is of version {version}, so it needs a newer pubdice")
    try:
        _Record.model_validate(record)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        where = ".".join(str(step) for step in first["loc"] if step not in (_MOVED, _ABSENT))[:80]
        raise Unreadable(f"{where!a} is malformed ({first['msg']})") from None
    return record


def _object(pairs: list[tuple[str, Any]]) -> Record:
    if len(pairs) > MOST_FIELDS:
        raise Unreadable(f"an object in it has more than {MOST_FIELDS} fields")
    fields = dict(pairs)
    # Otherwise a person could read one value while the checker reads another.
    if len(fields) < len(pairs):
        raise Unreadable("an object in it has the same name twice")
    return fields


def _number(text: str) -> int | float:
    """Some tools write 10 as 10.0, and 1000000 as 1e+06."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _check_nesting(value: object) -> None:
    level = [value]
    for _ in range(MOST_NESTING):
        inside = (v.values() if isinstance(v, dict) else v for v in level if isinstance(v, _NESTS))
        level = [inner for values in inside for inner in values if isinstance(inner, _NESTS)]
    if level:
        raise Unreadable(_TOO_DEEP)


_Item = TypeVar("_Item")

_Few = Annotated[list[_Item], Field(max_length=256, fail_fast=True)]
_Hex = Annotated[str, Field(pattern=r"^([0-9a-f]{2}){1,64}$")]
_Words = Annotated[str, Field(pattern=r"^[ -~]{1,80}$")]


class _Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class _Setting(_Shape):
    night: bool
    one_winner: bool


class _Tuning(_Shape):
    usual: dict[_Words, bool | int | _Words] = {}
    podium: _Few[Annotated[int, Field(ge=0, le=100)]] = []


class _Happening(_Shape):
    secret: _Hex = ""


class _Moved(_Happening):
    seat: int
    move: _Words
    dice: _Few[int] = []
    seal: _Hex


class _Absent(_Happening):
    timed_out: _Few[int]
    forfeited: _Few[int]
    seal: _Hex


_Event = Annotated[
    Annotated[_Moved, Tag(_MOVED)] | Annotated[_Absent, Tag(_ABSENT)],
    Discriminator(lambda event: _MOVED if isinstance(event, dict) and "seat" in event else _ABSENT),
]


class _Result(_Shape):
    places: _Few[int]
    scores: _Few[_Words]
    ante: int
    prizes: _Few[int]
    seal: _Hex


class _Record(_Shape):
    format: str
    version: Annotated[int, Field(ge=1)]
    game: _Words
    options: dict[_Words, bool | int | _Words]
    tuning: _Tuning = Field(default_factory=_Tuning)
    daily: bool = False
    setting: _Setting
    seats: Annotated[_Few[Literal["person", "computer"]], Field(min_length=1)]
    commitment: _Hex
    salt: _Hex
    secret: _Hex
    seal: _Hex
    events: Annotated[list[_Event], Field(fail_fast=True)]
    result: _Result
