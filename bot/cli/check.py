"""`pubdice check` and `pubdice copy`: audit a database, or copy one and audit the copy."""

import sys
from contextlib import AsyncExitStack

from rules.words import count
from storage import audit, standings
from storage.copy import copy
from storage.database import Database, StorageError, Unavailable, Unusable
from storage.engines import open_database


async def check(url: str, *, rebuild: bool = False) -> int:
    """0 if all is well, and 1 if not. Only `rebuild` writes, and only to the standings."""
    database = await open_database(url, guest=True)
    try:
        if rebuild:
            await _rebuild(database)
        return await _report(database)
    finally:
        await database.close()


async def copy_and_check(source: str, target: str) -> int:
    async with AsyncExitStack() as held:
        original = await open_database(source, guest=True)
        held.push_async_callback(original.close)
        duplicate = await open_database(target)
        held.push_async_callback(duplicate.close)
        try:
            rows = await copy(original, duplicate)
        except (Unavailable, Unusable):
            raise
        except StorageError:
            print(
                "Nothing was copied: the source is damaged. Type `pubdice check`.", file=sys.stderr
            )
            return 1
        print(f"Copied {count(rows, 'row')}.")
        return await _report(duplicate)


async def _rebuild(database: Database) -> None:
    async with database.read() as snapshot:
        servers = [server async for server in audit.every_server(snapshot)]
    for server in servers:
        try:
            async with database.write(server) as tx:
                await standings.rebuild(tx, server)
        except Unavailable:
            raise
        except Exception:  # whatever the damage is, the audit names it next
            print(f"Server {server}: its results are too damaged to recount.")


async def _report(database: Database) -> int:
    found = await audit.problems(database)
    if not found:
        print("All is well: every token and every game is accounted for.")
        return 0
    print(*found, sep="\n")
    print("The database failed its audit. Take a copy of it before you change anything.")
    return 1
