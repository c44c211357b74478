"""SQLite's writers share a commit when they queue, and each is still all or nothing."""

import asyncio
import sqlite3
from contextlib import suppress
from random import Random

import pytest

from storage.database import Unavailable, Violation
from storage.database.engines._sqlite_connection import Driver
from storage.database.engines.sqlite_turns import MOST_TO_A_COMMIT
from tests.storage.database.support import contents, opened


@pytest.fixture
async def database(tmp_path):
    async with opened(tmp_path / "pub.db") as database:
        yield database


async def add(database, purse, then=None):
    async with database.write(1) as tx:
        await tx.run("INSERT INTO purses VALUES (?, 1)", purse)
        if then:
            await then(tx)
    assert (purse, 1) in await contents(database), "returned before it was committed"


async def refuse(_):
    raise ValueError("refused")


async def test_a_queue_shares_commits(database, monkeypatch):
    commits, commit = [], Driver.commit
    monkeypatch.setattr(Driver, "commit", lambda c: commits.append(commit(c)))
    await asyncio.gather(*(add(database, n) for n in range(4 * MOST_TO_A_COMMIT)))
    assert 4 <= len(commits) <= 6


@pytest.mark.parametrize("seed", range(20))
async def test_refused_and_cancelled_writers_take_nobody_with_them(database, seed):
    chance = Random(seed)
    fates = [chance.choice(["kept", "kept", "refused", "cancelled"]) for _ in range(30)]
    tasks = [
        asyncio.create_task(add(database, n, refuse if fate == "refused" else None))
        for n, fate in enumerate(fates)
    ]
    for task, fate in zip(tasks, fates, strict=True):
        for _ in range(chance.randrange(6)):
            await asyncio.sleep(0)
        if fate == "cancelled":
            task.cancel()
    outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    stored = {purse for purse, _ in await contents(database)}
    for n, (fate, outcome) in enumerate(zip(fates, outcomes, strict=True)):
        if fate == "kept":
            assert outcome is None and n in stored
        elif fate == "refused":
            assert isinstance(outcome, ValueError) and n not in stored


@pytest.mark.parametrize("place", range(3))
async def test_a_late_failure_of_a_write_that_waited_is_its_writers_alone(database, place):
    async def twice(tx):
        await tx.run_soon("INSERT INTO purses VALUES (?, 1)", place)

    adding = (add(database, n, twice if n == place else None) for n in range(3))
    outcomes = await asyncio.gather(*adding, return_exceptions=True)
    assert isinstance(outcomes.pop(place), Violation) and outcomes == [None, None]
    assert await contents(database) == [(n, 1) for n in range(3) if n != place]


async def test_a_refused_writer_can_read_what_it_was_refused_for(database):
    async def late():
        with suppress(ValueError):
            await add(database, 2, refuse)
        return await contents(database)

    assert (await asyncio.gather(add(database, 1), late()))[1] == [(1, 1)]


async def test_all_are_told_when_the_transaction_is_given_up(database):
    async def give_up(tx):
        await tx.run("INSERT OR ROLLBACK INTO purses VALUES (1, 1)")

    outcomes = await asyncio.gather(
        add(database, 1), add(database, 2, give_up), add(database, 3), return_exceptions=True
    )
    assert isinstance(outcomes[0], Unavailable) and outcomes[1] and outcomes[2] is None
    assert await contents(database) == [(3, 1)]


async def test_all_are_told_when_the_commit_fails(database, monkeypatch):
    def full(connection):
        connection.rollback()
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(Driver, "commit", full)
        outcomes = await asyncio.gather(add(database, 1), add(database, 2), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [Unavailable, Unavailable]
    await add(database, 3)
    assert await contents(database) == [(3, 1)]
