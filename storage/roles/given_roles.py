"""The roles that the bot itself has given. It takes no other, such as one given by hand."""

from collections.abc import AsyncIterator
from typing import Any

from storage.database import Transaction
from storage.due import DueRows

DUE = DueRows("given_roles", number="player", can_wait=True)
"""The players with a role that could not be taken."""
TRY_AGAIN_AFTER = 60 * 60

_THEIRS = "server_id = ? AND player = ?"
_THE_ROW = f"{_THEIRS} AND role_id = ?"


async def of(tx: Transaction, server: int, player: int) -> set[int]:
    rows = await tx.rows(f"SELECT role_id FROM given_roles WHERE {_THEIRS}", server, player)
    return {role for (role,) in rows}


async def add(tx: Transaction, server: int, player: int, role: int) -> None:
    """Also calls off any further try at taking it."""
    await tx.run(
        "INSERT INTO given_roles (server_id, player, role_id) VALUES (?, ?, ?) "
        "ON CONFLICT (server_id, player, role_id) DO UPDATE SET due_at = NULL",
        *(server, player, role),
    )


async def remove(tx: Transaction, server: int, player: int, role: int) -> None:
    await tx.run(f"DELETE FROM given_roles WHERE {_THE_ROW}", server, player, role)


async def take_later(tx: Transaction, server: int, player: int, role: int, now: float) -> bool:
    """True if it was waiting for that already."""
    sql = f"SELECT due_at FROM given_roles WHERE {_THE_ROW}"
    if await tx.value(sql, server, player, role) is not None:
        return True
    sql = f"UPDATE given_roles SET due_at = ? WHERE {_THE_ROW}"
    await tx.run(sql, now + TRY_AGAIN_AFTER, server, player, role)
    return False


async def put_off(tx: Transaction, server: int, player: int, now: float) -> list[int]:
    """Returns the roles that were due."""
    due = f"{_THEIRS} AND due_at <= ?"
    rows = await tx.rows(f"SELECT role_id FROM given_roles WHERE {due}", server, player, now)
    sql = f"UPDATE given_roles SET due_at = ? WHERE {due}"
    await tx.run(sql, now + TRY_AGAIN_AFTER, server, player, now)
    return [role for (role,) in rows]


async def export(tx: Transaction, server: int, player: int) -> AsyncIterator[list[dict[str, Any]]]:
    if given := await of(tx, server, player):
        yield [{"role_id": str(role)} for role in sorted(given)]
