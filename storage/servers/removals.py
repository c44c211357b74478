"""Servers that the bot has been removed from, and the deleting of their rows.

Nobody removes the bot from a chat. Its `removed_at` lies ahead, and using it puts that off.
"""

from graphlib import TopologicalSorter
from itertools import takewhile

from storage import servers
from storage.database import Transaction
from storage.due import Shards
from storage.sql import marks

Plan = dict[str, list[str]]
"""The SQL tables that belong to servers, children first, each with columns to order it by."""


async def known(tx: Transaction, shards: Shards) -> dict[int, bool]:
    """Whether the bot is thought to be in each server. Chats are left out."""
    sql = f"SELECT id, removed_at FROM servers WHERE id > 0 AND {shards.where('id')}"
    rows = await tx.rows(sql, *shards.values)
    return {server: removed_at is None for server, removed_at in rows}


async def note_removed(tx: Transaction, server: int, now: float) -> None:
    await tx.run(
        "UPDATE servers SET removed_at = ?, commands_only_at = NULL "
        "WHERE id = ? AND removed_at IS NULL",
        *(now, server),
    )


async def put_off(tx: Transaction, chat: int, until: float) -> bool:
    """False if its deletion has begun, and so must be finished."""
    await servers.ensure(tx, chat)
    sql = "UPDATE servers SET removed_at = ? WHERE id = ? AND purging = 0"
    return bool(await tx.run(sql, until, chat))


async def note_only_commands(tx: Transaction, server: int, now: float) -> None:
    """The commands were used in a server that the bot itself is not in."""
    await servers.ensure(tx, server)
    await tx.run("UPDATE servers SET commands_only_at = ? WHERE id = ?", now, server)


async def has_only_commands(tx: Transaction, server: int) -> bool:
    return await tx.value("SELECT commands_only_at FROM servers WHERE id = ?", server) is not None


async def using_only_commands(tx: Transaction, shards: Shards, since: float) -> set[int]:
    sql = f"SELECT id FROM servers WHERE commands_only_at > ? AND {shards.where('id')}"
    return {server for (server,) in await tx.rows(sql, since, *shards.values)}


async def reprieve(tx: Transaction, server: int) -> bool:
    """Cancel a server's deletion. False if it has begun, and so must be finished."""
    await tx.run(
        "UPDATE servers SET removed_at = NULL, commands_only_at = NULL "
        "WHERE id = ? AND purging = 0",
        server,
    )
    return not await tx.value("SELECT purging FROM servers WHERE id = ?", server)


async def plan(tx: Transaction) -> Plan:
    """From the schema itself, so that no SQL table can be forgotten."""
    parents = {table: others - {table} for table, others in (await tx.tables()).items()}
    found = {}
    for table in reversed(list(TopologicalSorter(parents).static_order())):
        if "server_id" in (columns := await tx.columns(table)):
            found[table] = [column for column in columns if column != "server_id"][:3] or columns
    return found


async def delete_some(
    tx: Transaction, server: int, tables: Plan, removed_by: float, most: int
) -> bool:
    """Delete about `most` rows of a server, if it is still due. True if any remain to delete."""
    if not await tx.run(
        "UPDATE servers SET purging = 1, removed_at = ? "
        "WHERE id = ? AND (removed_at <= ? OR purging = 1)",
        *(removed_by, server, removed_by),
    ):
        return False
    for table, by in tables.items():
        most -= await _delete_first(tx, server, table, by, most)
        # A parent must wait until its children have none left.
        if most <= 0 or await tx.row(f"SELECT 1 FROM {table} WHERE server_id = ? LIMIT 1", server):
            return True
    await tx.run("DELETE FROM servers WHERE id = ?", server)
    return False


async def _delete_first(tx: Transaction, server: int, table: str, by: list[str], most: int) -> int:
    """Neither engine has DELETE with LIMIT, so this deletes up to a row, in order of `by`."""
    rows, key = f"FROM {table} WHERE server_id = ?", ", ".join(by)
    last = await tx.row(f"SELECT {key} {rows} ORDER BY {key} LIMIT 1 OFFSET ?", server, most - 1)
    # Nothing compares with NULL.
    bound = list(takewhile(lambda value: value is not None, last or ()))
    if not bound:
        return await tx.run(f"DELETE {rows}", server)
    key = ", ".join(by[: len(bound)])
    return await tx.run(f"DELETE {rows} AND ({key}) <= ({marks(bound)})", server, *bound)
