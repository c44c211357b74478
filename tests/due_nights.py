"""The scheduled nights that the clock would find, for tests that run without one."""

from storage import nights
from storage.due import overdue


async def due_nights(database, shards, now):
    async with database.read() as tx:
        due = await overdue(tx, [nights.DUE], shards, now, 10)
        return [(await nights.to_come(tx, server))[number] for _, server, number in due]
