"""What both engines promise alike."""

import asyncio
from contextlib import suppress

import pytest

from storage.database import StorageError, Unavailable, Violation
from tests.storage.database.support import add_purse, contents, opened


async def test_statements_answer_alike(database):
    largest = 2**63 - 1
    async with database.write(largest) as tx:
        await tx.run_many("INSERT INTO purses VALUES (?, ?)", iter([(1, 5), (largest, 7)]))
        await tx.run_many("INSERT INTO purses VALUES (?, ?)", [])
        assert await tx.run("UPDATE purses SET tokens = tokens + ?", 1) == 2
        assert await tx.run("INSERT INTO purses VALUES (1, 0) ON CONFLICT DO NOTHING") == 0
        assert await tx.run("INSERT INTO notes VALUES (?, ?, 'why?', ?) -- eh?", 1, 1, 0.1) == 1
    async with database.read() as tx:
        assert await tx.rows("SELECT * FROM purses ORDER BY id") == [(1, 6), (largest, 8)]
        assert await tx.row("SELECT body, weight FROM notes WHERE id = ?", 1) == ("why?", 0.1)
        assert await tx.value("SELECT tokens FROM purses WHERE id = ?", 1) == 6
        assert await tx.row("SELECT * FROM purses WHERE id = ?", 2) is None
        assert await tx.value("SELECT id FROM purses WHERE id = ?", 2) is None
    assert await database.integrity() == []


@pytest.mark.parametrize(
    ("sql", "args", "kind"),
    [
        ("INSERT INTO purses VALUES (1, 1)", (), Violation),
        ("UPDATE purses SET tokens = -1", (), Violation),
        ("INSERT INTO notes VALUES (1, 99, ?, 0)", ("secret",), Violation),
        ("INSERT INTO notes VALUES (1, NULL, ?, 0)", ("secret",), Violation),
        ("INSERT INTO notes VALUES (1, 1, ?, 0)", ("secret\ud800",), StorageError),
        ("UPDATE purses SET tokens = ?", (2**63,), StorageError),
        ("UPDATE purses SET tokens = ?", (1, 2), StorageError),
        ("SELECT * FROM nowhere", (), StorageError),
    ],
)
@pytest.mark.parametrize("way", ["run", "run_soon"])
async def test_a_failed_statement_spoils_its_transaction_even_if_caught(
    database, sql, args, kind, way
):
    with pytest.raises(StorageError) as caught:
        async with database.write(1) as tx:
            await tx.run("INSERT INTO purses VALUES (1, 1)")
            await tx.value("SELECT 1")
            with suppress(StorageError):
                await getattr(tx, way)(sql, *args)
    assert type(caught.value) is kind
    assert "secret" not in str(caught.value)
    await add_purse(database, 2)
    assert await contents(database) == [(2, 10)]


async def test_writes_that_may_wait_keep_their_order_and_their_values(database):
    bodies = ["it's", "\\'); DELETE FROM notes; --", "\\", "? $1 🎲\n\\x41", "", None]
    notes = [(-n, 1, body, n / 7 - 1e-300) for n, body in enumerate(bodies)]
    async with database.write(1) as tx:
        await tx.run_soon("INSERT INTO purses VALUES (1, ?) -- eh?", 2**63 - 3)
        assert await tx.value("SELECT COUNT(*) FROM purses") == 1
        await tx.run_soon("UPDATE purses SET tokens = tokens -?", -2)
        for note in notes:
            await tx.run_soon("INSERT INTO notes VALUES (?, ?, ?, ?) -- eh?", *note)
    assert await contents(database) == [(1, 2**63 - 1)]
    assert await contents(database, "notes") == notes[::-1]
    with pytest.raises(StorageError, match="ended"):
        await tx.run_soon("DELETE FROM notes")


async def test_statements_answer_count_and_roll_back(database):
    await add_purse(database, 1)
    with pytest.raises(TimeoutError):
        async with database.write(1) as tx:
            assert await tx.rows("SELECT * FROM purses") == [(1, 10)]
            assert await tx.run("UPDATE purses SET tokens = 11") == 1
            assert await tx.run("DELETE FROM purses WHERE tokens = 10") == 0
            assert await tx.rows("SELECT * FROM purses") == [(1, 11)]
            raise TimeoutError
    assert await contents(database) == [(1, 10)]


async def test_more_rows_than_travel_together_are_all_written(database):
    purses = [(n, n) for n in range(4_001)]
    async with database.write(1) as tx:
        await tx.run_many("INSERT INTO purses VALUES (?, ?)", purses)
    assert await contents(database) == purses


@pytest.mark.parametrize("how_many", [0, 99, 200, 251])
async def test_a_crowd_of_rows_is_inserted_or_added_to(database, how_many):
    sql = (
        "INSERT INTO purses VALUES (?, ?) "
        "ON CONFLICT (id) DO UPDATE SET tokens = purses.tokens + excluded.tokens"
    )
    async with database.write(1) as tx:
        for _ in range(2):
            await tx.insert_many(sql, [(n, n) for n in range(how_many)])
    assert await contents(database) == [(n, 2 * n) for n in range(how_many)]


async def test_the_callers_own_error_rolls_back_and_is_not_reworded(database):
    with pytest.raises(TimeoutError):
        async with database.write(1) as tx:
            await tx.run("INSERT INTO purses VALUES (1, 1)")
            raise TimeoutError
    assert await contents(database) == []


async def test_a_transaction_is_no_use_after_its_block(database):
    async with database.write(1) as tx:
        pass
    with pytest.raises(StorageError, match="ended"):
        await tx.run("INSERT INTO purses VALUES (1, 1)")


async def test_a_cancelled_transaction_is_rolled_back(database):
    written = asyncio.Event()

    async def dawdle():
        async with database.write(1) as tx:
            await tx.run("INSERT INTO purses VALUES (1, 1)")
            written.set()
            await asyncio.sleep(60)

    task = asyncio.create_task(dawdle())
    await written.wait()
    task.cancel()
    await add_purse(database, 2)
    assert task.cancelled()
    assert await contents(database) == [(2, 10)]


async def test_cancelling_again_and_again_at_any_point_leaves_all_or_nothing(database):
    async def add_pair(n):
        async with database.write(1) as tx:
            await tx.run("INSERT INTO purses VALUES (?, 0)", n)
            await tx.run("INSERT INTO purses VALUES (?, 0)", -n)

    for n in range(1, 40):
        task = asyncio.create_task(add_pair(n))
        for _ in range(n * n // 4):
            await asyncio.sleep(0)
        while task.cancel():
            await asyncio.sleep(0)
        assert task.cancelled() or task.exception() is None
        await add_pair(100 + n)
    purses = {purse for purse, _ in await contents(database)}
    assert purses == {-purse for purse in purses}
    assert purses >= set(range(101, 140))
    assert 1 not in purses


async def test_writers_take_turns_in_order(database):
    await add_purse(database, 1, tokens=0)

    async def count():
        async with database.write(1) as tx:
            seen = await tx.value("SELECT tokens FROM purses")
            await tx.run("UPDATE purses SET tokens = ?", seen + 1)
        return seen

    assert await asyncio.gather(*(count() for _ in range(30))) == list(range(30))


async def test_a_reader_keeps_its_snapshot_and_holds_nobody_up(database):
    await add_purse(database, 1)
    async with database.read() as snapshot:
        assert await snapshot.value("SELECT COUNT(*) FROM purses") == 1
        await add_purse(database, 2)
        assert len(await contents(database)) == 2
        assert await snapshot.value("SELECT COUNT(*) FROM purses") == 1


@pytest.mark.parametrize("way", ["run", "run_soon"])
async def test_a_reader_cannot_write(database, way):
    with pytest.raises(StorageError, match=r"read.?only"):
        async with database.read() as snapshot:
            await getattr(snapshot, way)("INSERT INTO purses VALUES (1, 1)")


async def test_waiting_for_a_turn_is_bounded(database, database_url):
    async with opened(database_url, guest=True, patience=0.3) as hasty:
        for holder in (hasty, database):  # in this process, then as if in another
            async with holder.write(1) as tx:
                await tx.value("SELECT 1")
                with pytest.raises(Unavailable):
                    await add_purse(hasty, 1)
        await add_purse(hasty, 1)
    assert await contents(database) == [(1, 10)]


async def test_closing_lets_a_write_finish_and_refuses_the_next(database, database_url):
    async with database.write(1) as tx:
        closing = asyncio.create_task(database.close())
        await asyncio.sleep(0.05)
        await tx.run("INSERT INTO purses VALUES (1, 1)")
    await closing
    with pytest.raises(Unavailable):
        await add_purse(database, 2)
    async with opened(database_url) as again:
        assert await contents(again) == [(1, 1)]
