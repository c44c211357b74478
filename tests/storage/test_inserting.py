import pytest

from storage.inserting import insert

UPSERT = (
    "INSERT INTO facts (name, value) VALUES (?, ?) "
    "ON CONFLICT (name) DO UPDATE SET value = excluded.value"
)


@pytest.mark.parametrize("count", [0, 1, 499, 500, 998, 1_200])
async def test_every_row_is_written_wherever_the_statements_divide(database, count):
    for value in ("first", "it's (?) \\"):
        rows = [(f"test {n}", f"{value} {n}") for n in range(count)]
        async with database.write(1) as tx:
            await insert(tx, UPSERT, rows)
    async with database.read() as tx:
        found = await tx.rows("SELECT name, value FROM facts WHERE name LIKE 'test %'")
    assert sorted(found) == sorted(rows)
