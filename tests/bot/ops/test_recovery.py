"""Playing on in a database that has gone back in time."""

import json
import shutil
from contextlib import asynccontextmanager

import pytest

from bot.cli.check import check, copy_and_check
from bot.cli.restore import restore
from bot.cli.verify import verify
from bot.kinds import new_context
from bot.ops.recovery import recover, secrets_in_use
from rules.games.match import Moved
from rules.record import Mismatch, dumps, loads, record_of
from rules.record import check as check_record
from rules.record.seal import seal
from rules.refusal import Refusal
from rules.table import actions, replay
from storage import servers
from storage.database import lineage
from storage.database.backup import back_up
from storage.database.engines import open_database, sqlite_path
from storage.table import tables
from tests.bot.till import ANN, BOB, CID, SERVER, Till


@asynccontextmanager
async def running(url):
    database = await open_database(str(url))
    try:
        till = Till(database)
        await recover(till.context, sqlite_path(str(url)))
        yield till
    finally:
        await database.close()


async def move(till, sitting):
    table = sitting.table
    seat = min(table.match.due)
    press = table.match.position.moves(seat)[:1]
    user = sitting.people[table.seats[seat].player].user_id
    return await till.press(user, sitting, actions.Play, seat, table.seats[seat].presses, press)


async def finish(till, sitting):
    while sitting.table.is_running:
        sitting = await move(till, sitting)
    return sitting


async def duel(till):
    return await move(till, await till.press(ANN, await till.lobby(ANN, BOB), actions.Start, 1))


async def record(till, sitting):
    async with till.database.read() as tx:
        log = await tables.ROWS.log(tx, SERVER, sitting.number)
    steps = [step for outcome in replay(log, sitting.dice) for step in outcome.steps]
    return record_of(sitting.table, steps, sitting.dice.secret, sitting.dice.later), steps


async def by_the_command(url, backup):
    assert await restore(url, backup, backup.parent) == 0
    return url


async def by_running_on_the_backup(url, backup):
    return backup


async def by_copying_it(url, backup):
    assert await copy_and_check(str(backup), str(backup.with_name("copy.db"))) == 0
    return backup.with_name("copy.db")


@pytest.mark.parametrize("put_back", [by_the_command, by_running_on_the_backup, by_copying_it])
async def test_no_number_or_secret_is_used_again(database_url, tmp_path, put_back, capsys):
    async with running(database_url) as till:
        game, lobby = await duel(till), await till.lobby(CID, channel=2)
        backup = await back_up(database_url, tmp_path / "friday.db")
        await finish(till, game)
        lost = await till.lobby(ANN)

    async with running(await put_back(database_url, backup)) as till:
        waiting = await till.landlord.look(SERVER, lobby.number)
        assert waiting.dice.commitment == waiting.table.commitment != lobby.table.commitment
        resumed = await till.landlord.look(SERVER, game.number)
        assert resumed.table.match.position == game.table.match.position and resumed.lags
        foreseen = [game.dice.die(game.table.match.salt, 0, n) for n in range(40)]
        assert [resumed.dice.die(resumed.table.match.salt, 0, n) for n in range(40)] != foreseen

        written, steps = await record(till, await finish(till, resumed))
        assert (await till.lobby(BOB)).number > lost.number
        with pytest.raises(Refusal, match="not here any more"):
            await till.press(CID, lost, actions.Join, 1, 10)
        assert await till.adds_up()

    assert isinstance(steps[0].event, Moved)
    assert ["secret" in event for event in written["events"][:3]] == [False, True, False]
    (tmp_path / "record.json").write_text(dumps(written))
    assert verify(tmp_path / "record.json") == 0
    assert "From event 2" in capsys.readouterr().out
    forged = loads(json.dumps(written).encode())
    del forged["events"][1]["secret"]
    seal(forged)
    with pytest.raises(Mismatch):
        check_record(forged)


async def test_a_restart_or_a_move_to_another_engine_changes_nothing(database_url, tmp_path):
    async with running(tmp_path / "first.db") as till:
        game = await duel(till)
    assert await copy_and_check(str(tmp_path / "first.db"), database_url) == 0
    for number in (2, 3):
        async with running(database_url) as till:
            assert (await till.landlord.look(SERVER, 1)).table == game.table
            assert (await till.lobby(CID, channel=number)).number == number


async def test_an_older_copy_of_the_file_is_known_once(tmp_path, caplog):
    path = tmp_path / "pub.db"
    async with running(path) as till:
        await duel(till)
    shutil.copy(path, tmp_path / "copy.db")
    async with running(path):
        pass
    shutil.copy(tmp_path / "copy.db", path)
    for _ in range(2):
        async with running(path) as till:
            assert len((await till.landlord.look(SERVER, 1)).dice.later) == 1
    assert caplog.text.count("is older than") == 1


async def test_a_database_loaded_from_a_dump_is_known(postgres_url, caplog):
    async with running(postgres_url) as till:
        await duel(till)
        async with till.database.write(0) as tx:  # as `pg_restore` makes every SQL table afresh
            await tx.run("ALTER TABLE facts RENAME TO dumped")
            await tx.run("CREATE TABLE facts (LIKE dumped INCLUDING ALL)")
            await tx.run("INSERT INTO facts SELECT * FROM dumped")
            await tx.run("DROP TABLE dumped")
    async with running(postgres_url) as till:
        assert (await till.landlord.look(SERVER, 1)).dice.later
    assert "loaded from a dump" in caplog.text


async def test_a_damaged_log_is_reported_by_a_check_and_at_the_start(tmp_path, caplog, capsys):
    path = tmp_path / "pub.db"
    async with running(tmp_path / "live.db"):
        pass
    async with running(tmp_path / "live.db") as till:
        game = await duel(till)
        for end in ("", "-wal"):
            shutil.copy(tmp_path / f"live.db{end}", f"{path}{end}")
        await finish(till, game)
        shutil.copy(tmp_path / "live.db-shm", f"{path}-shm")
    assert await check(str(path)) == 1
    assert "latest writes are lost" in capsys.readouterr().out
    async with running(path) as till:
        assert (await till.landlord.look(SERVER, 1)).dice.later
    assert "latest writes are lost" in caplog.text
    assert await check(str(path)) == 0


async def test_recovery_that_is_cut_short_is_done_at_the_next_start(tmp_path):
    async with running(tmp_path / "pub.db") as till:
        await duel(till)
        backup = await back_up(str(tmp_path / "pub.db"), tmp_path / "friday.db")
    database = await open_database(str(backup))
    assert await lineage.note_start(database, backup, till.now)
    await database.close()
    async with running(backup) as till:
        assert (await till.landlord.look(SERVER, 1)).dice.later


async def test_time_that_a_table_is_owed_survives(database):
    till = Till(database)
    game = await duel(till)
    async with database.write(SERVER) as tx:
        await tx.run("UPDATE tables SET owed = 50, due_at = due_at + 50")
    await till.landlord.reseal(SERVER, game.number)
    assert (await till.landlord.look(SERVER, game.number)).owed == 50
    assert await till.adds_up()


async def test_the_same_backup_restored_twice_gives_other_numbers(database):
    firsts = []
    for now in (Till(database).now, Till(database).now + 600):
        async with database.write(0) as tx:
            await tx.run("DELETE FROM facts")
            await lineage.skip_numbers(tx, now)
            firsts.append(await servers.next_number(tx, "nights", SERVER))
            assert await servers.next_number(tx, "transfers", SERVER) == 1
    assert firsts[1] - firsts[0] == 600


async def test_every_sql_table_with_a_secret_can_be_resealed(database):
    async with database.read() as tx:
        assert {t for t in await tx.tables() if "secret" in await tx.columns(t)} == set(
            secrets_in_use(new_context(database))
        )
