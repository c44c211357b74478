"""What keeps a press and a computer's move quick, held by counts and not by the clock."""

import sqlite3
from contextlib import closing

from bot.table import _jobs
from storage.database.engines import sqlite_path
from storage.database.engines._sqlite_connection import Driver
from tests.acting import is_over, make_move, whose_turn


def noting_statements(monkeypatch):
    """Those of each trip to SQLite's threads."""
    trips, execute = [], Driver.execute

    def noted(driver, sql, after):
        trips.append([*after.writes, (sql, after.values)])
        return execute(driver, sql, after)

    monkeypatch.setattr(Driver, "execute", noted)
    return trips


async def test_a_move_makes_few_trips_to_sqlites_threads(pub, monkeypatch):
    table = await pub.game("cant-stop", pub.ann, pub.bob)
    trips = noting_statements(monkeypatch)
    await pub.press(whose_turn(table, [pub.ann, pub.bob]), table, "Roll")
    assert 0 < len(trips) <= 3  # to load, to write and commit, and to note the visit


async def test_no_statement_of_a_game_reads_a_whole_sql_table(pub, sqlite_url, monkeypatch):
    trips = noting_statements(monkeypatch)
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob, ante=10, for_the_box=True)
    await pub.press(pub.ann, table, "Start")
    await pub.press(pub.ann, await pub.finish(pub.ann, pub.bob), "Rematch")
    await pub.press(pub.bob, pub.table(), "Join")
    statements = dict(statement for trip in trips for statement in trip)
    async with pub.database.read() as tx:
        sql_tables = await tx.tables()
    with closing(sqlite3.connect(sqlite_path(sqlite_url))) as file:
        steps = [
            step.split()
            for sql, args in statements.items()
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


async def test_a_computer_would_make_the_same_choice_again(pub):
    await against_the_computer(pub)
    sitting = await pub.bot.landlord.look(pub.server, 1)
    chosen = [
        (step.event.move, _jobs.choose("shut-the-box", step.before.position, 1, "regular"))
        for step in await pub.bot.replays.steps(pub.bot.replays.of_table(sitting))
        if step.event.seat == 1 and step.before.position.moves(1)[1:]
    ]
    assert sitting.table.result and chosen
    assert all(played == afresh for played, afresh in chosen)
