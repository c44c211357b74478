"""Our SQL, with its `?` placeholders, as PostgreSQL takes it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from storage.database import StorageError

_PLACEHOLDER = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/|(\?)""", re.DOTALL)
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


@lru_cache(maxsize=1024)
def around_placeholders(sql: str) -> tuple[str, ...]:
    """The text before, between and after each `?` that is outside quotes and comments."""
    places = [found.start() for found in _PLACEHOLDER.finditer(sql) if found[1]]
    return tuple(sql[a + 1 : b] for a, b in zip([-1, *places], [*places, len(sql)], strict=True))


def with_values(sql: str, values: Sequence[object]) -> str:
    """Statements can travel together only as text, with their values written in."""
    first, *rest = around_placeholders(sql)
    if len(rest) != len(values):
        raise StorageError(f"the statement takes {len(rest)} values, not {len(values)}")
    return first + "".join(_literal(value) + text for value, text in zip(values, rest, strict=True))


def _literal(value: object) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, int):
        return f"({value:d})"
    if isinstance(value, float):
        return f"'{value!r}'::float8"
    if isinstance(value, str) and not _NOT_TEXT.search(value):
        # As `quote_literal` does it, which no setting of the server's can change.
        return " E'" + value.replace("\\", "\\\\").replace("'", "''") + "'"
    raise StorageError("a value does not suit its column")
