"""Pieces of SQL that many queries share."""

from collections.abc import Sequence, Sized

BEYOND_ALL = 2**63 - 1


def marks(values: Sized) -> str:
    return ", ".join("?" * len(values))


def upsert(table: str, key: Sequence[str], values: Sequence[str]) -> str:
    """Takes the server, then the rest of the key, then the values."""
    columns = ("server_id", *key, *values)
    return (
        f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks(columns)}) "
        f"ON CONFLICT (server_id, {', '.join(key)}) "
        f"DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in values)}"
    )
