from contextlib import asynccontextmanager

import pytest

from storage.database import Unusable
from storage.database.engines import open_database


@asynccontextmanager
async def opened(url, **options):
    database = await open_database(str(url), **options)
    try:
        yield database
    finally:
        await database.close()


async def refusal(url, **options):
    with pytest.raises(Unusable) as caught:
        async with opened(url, **options):
            pass
    assert "\n" not in str(caught.value)
    return str(caught.value)


async def add_purse(database, purse, tokens=10, server=1):
    async with database.write(server) as transaction:
        await transaction.run("INSERT INTO purses VALUES (?, ?)", purse, tokens)


async def add_notes(database, count):
    """Purse 1 and some notes, of about 500 bytes each."""
    async with database.write(1) as transaction:
        await transaction.run("INSERT INTO purses VALUES (1, 10)")
        notes = [(n, f"{n} 🎲 '?;" + "x" * 500, n / 7 if n % 2 else None) for n in range(count)]
        await transaction.run_many("INSERT INTO notes VALUES (?, 1, ?, ?)", notes)


async def contents(database, table="purses"):
    async with database.read() as snapshot:
        return await snapshot.rows(f"SELECT * FROM {table} ORDER BY 1")
