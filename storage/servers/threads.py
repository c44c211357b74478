"""The parent of each public thread, by which a listing leaves out what its reader may not see."""

from typing import NamedTuple

from storage import servers
from storage.database import Transaction
from storage.due import Shards
from storage.sql import marks


class Sight(NamedTuple):
    """What one reader may be shown: all that they took part in, and all in these channels."""

    player: int | None
    channels: frozenset[int]

    def covers(self, sql_table: str) -> str:
        """A SQL condition on a row's `channel_id`. It takes `channels` as its values."""
        return f"{seen_in(sql_table)} IN ({marks(self.channels)})"


def seen_in(sql_table: str) -> str:
    """As SQL, the channel by which a row is judged: its own, or its public thread's parent."""
    parent = (
        f"SELECT parent_id FROM threads WHERE threads.server_id = {sql_table}.server_id "
        f"AND thread_id = {sql_table}.channel_id"
    )
    return f"COALESCE(({parent}), {sql_table}.channel_id)"


async def parents(tx: Transaction, shards: Shards) -> dict[int, int]:
    """By thread."""
    sql = f"SELECT thread_id, parent_id FROM threads WHERE parent_id > 0 AND {shards.where()}"
    return {row[0]: row[1] for row in await tx.rows(sql, *shards.values)}


async def to_ask_about(tx: Transaction, shards: Shards, most: int) -> list[tuple[int, int]]:
    """The server and the id of channels that may be threads, newest first."""
    rows = await tx.rows(
        f"SELECT server_id, thread_id FROM threads WHERE parent_id IS NULL AND {shards.where()} "
        "ORDER BY thread_id DESC LIMIT ?",
        *(*shards.values, most),
    )
    return [(server, channel) for server, channel in rows]


async def note(tx: Transaction, server: int, thread: int, parent: int) -> None:
    await servers.ensure(tx, server)
    await tx.run(
        "INSERT INTO threads (server_id, thread_id, parent_id) VALUES (?, ?, ?) "
        "ON CONFLICT (server_id, thread_id) DO UPDATE SET parent_id = excluded.parent_id",
        *(server, thread, parent),
    )
    sql = "UPDATE results SET seen_in = ? WHERE server_id = ? AND seen_in = ?"
    await tx.run_soon(sql, parent, server, thread)


async def stop_asking(tx: Transaction, server: int, channel: int) -> None:
    sql = "DELETE FROM threads WHERE server_id = ? AND thread_id = ? AND parent_id IS NULL"
    await tx.run(sql, server, channel)
