"""What keeps a press and a computer's move quick, held by counts and not by the clock."""

import sqlite3
from contextlib import closing

from bot.tables import _jobs
from storage.engines import sqlite_path
from storage.engines._sqlite_connection import Connection
from storage.engines.sqlite_transaction import SqliteTransaction
from tests.acting import is_over, make_move, whose_turn


async def test_a_move_goes_to_sqlites_thread_only_to_commit(pub, monkeypatch):
    table = await pub.game("cant-stop", pub.ann, pub.bob)
    jobs, execute = [], Connection._execute

    def noted(connection, function, *args):
        jobs.append(function.__name__)
        return execute(connection, function, *args)

    monkeypatch.setattr(Connection, "_execute", noted)
    await pub.press(whose_turn(table, [pub.ann, pub.bob]), table, "Roll")
    assert jobs == ["commit"]


async def test_no_statement_on_the_event_loop_reads_a_whole_sql_table(pub, sqlite_url, monkeypatch):
    statements, here = {}, SqliteTransaction._here

    def noted(tx, execute, sql, args):
        statements[sql] = args if isinstance(args, tuple) else next(iter(args), None)
        return here(tx, execute, sql, args)

    monkeypatch.setattr(SqliteTransaction, "_here", noted)
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob, ante=10, for_the_box=True)
    await pub.press(pub.ann, table, "Start")
    await pub.press(pub.ann, await pub.finish(pub.ann, pub.bob), "Rematch")
    await pub.press(pub.bob, pub.table(), "Join")
    async with pub.database.read() as tx:
        sql_tables = await tx.tables()
    with closing(sqlite3.connect(sqlite_path(sqlite_url))) as file:
        steps = [
            step.split()
            for sql, args in statements.items()
            if args is not None
            for *_, step in file.execute(f"EXPLAIN QUERY PLAN {sql}", args)
        ]
    assert any("results" in sql for sql in statements)
    assert [step for step in steps if step[0] == "SCAN" and set(step) & sql_tables.keys()] == []


async def against_the_computer(pub):
    table = await pub.lobby("shut-the-box", pub.ann, rounds=2)
    for label in ("Add computer", "Start"):
        await pub.press(pub.ann, table, label)
    while not is_over(table):
        if whose_turn(table, [pub.ann]):
            await make_move(pub.world, pub.ann, table)
        await pub.wait(2)


async def test_a_computer_thinks_once_a_turn_and_chooses_as_it_would_have(pub, monkeypatch):
    async def too_late(*_, server):
        raise AssertionError("the turn should have been worked out in its pause")

    monkeypatch.setattr(pub.bot.workers, "choose", too_late)
    await against_the_computer(pub)
    sitting = await pub.bot.landlord.look(pub.server, 1)
    chosen = [
        (step.event.move, _jobs.choose("shut-the-box", step.before.position, 1, "regular"))
        for step in await pub.bot.replays.steps(sitting)
        if step.event.seat == 1 and step.before.position.moves(1)[1:]
    ]
    assert sitting.table.result and chosen
    assert all(played == afresh for played, afresh in chosen)


async def test_a_computer_plays_on_when_thinking_ahead_fails(pub, monkeypatch):
    async def broken(*_, server):
        raise RuntimeError("the worker has died")

    monkeypatch.setattr(pub.bot.workers, "foresee", broken)
    await against_the_computer(pub)
    assert (await pub.bot.landlord.look(pub.server, 1)).table.result
