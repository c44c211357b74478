"""Sending and reading more rows than one statement should carry."""

from collections.abc import AsyncIterator, Iterator, Mapping
from itertools import chain, islice

from storage.database import Row, Transaction

PAGE = 200
_PAIRS_A_STATEMENT = 490
"""SQLite before 3.32 binds at most 999 values."""


def pairs(values: Mapping[int, int]) -> Iterator[tuple[str, list[int]]]:
    """SQL for a table whose columns are `column1` and `column2`, with its values, in parts."""
    flat = chain.from_iterable(values.items())
    while part := list(islice(flat, 2 * _PAIRS_A_STATEMENT)):
        yield f"(VALUES {', '.join(['(?, ?)'] * (len(part) // 2))}) AS pairs", part


async def pages(tx: Transaction, select: str, key: str, *args: int) -> AsyncIterator[list[Row]]:
    """`select` ends in a condition, and its first column is `key`, which no two rows share."""
    order = f"ORDER BY {key} LIMIT ?"
    rows = await tx.rows(f"{select} {order}", *args, PAGE)
    while rows:
        yield rows
        rows = await tx.rows(f"{select} AND {key} > ? {order}", *args, rows[-1][0], PAGE)
