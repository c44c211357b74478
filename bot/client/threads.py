"""The channel that each public thread belongs to, stored and kept in memory."""

from collections.abc import Sequence

from storage.database import Database, StorageError
from storage.due import Shards
from storage.servers import threads


class KnownParents:
    """A thread never moves, so what is in memory cannot be stale."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._parents: dict[int, int] = {}

    def of(self, thread: int) -> int | None:
        return self._parents.get(thread)

    async def load(self, shards: Shards) -> None:
        async with self._database.read() as tx:
            self._parents |= await threads.parents(tx, shards)

    async def note(self, server: int, thread: int, parent: int) -> None:
        self._parents[thread] = parent  # at once, so that a crowd makes one write
        try:
            async with self._database.write(server) as tx:
                await threads.note(tx, server, thread, parent)
        except StorageError:
            self._parents.pop(thread, None)
            raise

    async def note_none(self, server: int, channel: int) -> None:
        """It is no public thread, so it need not be asked about again."""
        async with self._database.write(server) as tx:
            await threads.stop_asking(tx, server, channel)

    async def to_ask_about(self, shards: Shards, most: int) -> Sequence[tuple[int, int]]:
        """Servers and channels that may be threads."""
        async with self._database.read() as tx:
            return await threads.to_ask_about(tx, shards, most)
