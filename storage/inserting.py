"""Inserting several rows in as few statements and round trips as the engines allow."""

import re
from collections.abc import Sequence
from functools import lru_cache

from storage.database import Row, Transaction

_MOST_VALUES = 999
"""In one statement, before SQLite 3.32."""
_ONE_ROW = re.compile(r"(?<=VALUES )\([^()]*\)")


async def insert(tx: Transaction, sql: str, rows: Sequence[Row]) -> None:
    """`sql` inserts one row, and has all its placeholders in `VALUES (...)`.

    As with `run_soon`, an error may be raised only by the next statement or the commit.
    No two rows may have the same key, if a conflict leads to an update.
    """
    if not rows:
        return
    most = _MOST_VALUES // len(rows[0])
    *full, last = (rows[first : first + most] for first in range(0, len(rows), most))
    if full:  # as text, or on the event loop, a crowd's rows would be slow
        await tx.run_many(_for_rows(sql, most), map(_values, full))
    await tx.run_soon(_for_rows(sql, len(last)), *_values(last))


def _values(rows: Sequence[Row]) -> Row:
    return [value for row in rows for value in row]


@lru_cache(maxsize=256)
def _for_rows(sql: str, count: int) -> str:
    (row,) = _ONE_ROW.findall(sql)
    return sql.replace(f"VALUES {row}", f"VALUES {', '.join([row] * count)}")
