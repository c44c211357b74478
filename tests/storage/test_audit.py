"""Each kind of damage is found and named, and no secret gets out."""

import sqlite3
from contextlib import closing

import pytest

from bot import audit
from bot.cli.check import check, copy_and_check
from bot.kinds import new_context
from bot.table.landlord import Landlord
from bot.visitor import Place, Visitor
from rules.table import actions
from storage.database.engines import open_database

SERVER, SECRET = 7, bytes(range(100, 132))
SETTLED, PLAYING, LOBBY = 1, 2, 3


async def fill(database):
    """A settled table, a game and a lobby, each with two antes of 10 and a bet of 5."""
    landlord = new_context(database, lambda: 1_800_000_000.0, lambda: SECRET).contests.of(Landlord)
    for number in (SETTLED, PLAYING, LOBBY):
        ann, bob, cid = (Visitor(n, "A", Place(SERVER, number), n) for n in (1, 2, 3))
        await landlord.open(ann, "shut-the-box", {"ante": 10, "ties": "playoff"})
        await landlord.press(bob, number, lambda me: actions.Join(me, 0, 10))
        await landlord.press(cid, number, lambda me: actions.PlaceBet(me, 1, 5))
        if number == LOBBY:
            break
        table = (await landlord.press(ann, number, lambda me: actions.Start(me, 0))).table
        while table.is_running and (number == SETTLED or table.version < 7):
            (n,) = table.match.due
            seat, move = table.seats[n], table.match.position.moves(n)[0]
            play = actions.Play(seat.player, n, seat.presses, (move,))
            table = (await landlord.act(SERVER, number, play)).table


async def spoil(database, script):
    async with database.write(SERVER) as tx:
        for statement in script.split(";"):
            await tx.run(statement)


def transfer(source, target, amount, reason):
    """One that keeps the accounts and the ledger in step, so that only its table can tell."""
    change = "UPDATE accounts SET balance = balance + {} WHERE kind = '{}' AND owner = {}"
    ends = "'{}', {}, '{}', {}".format(*source, *target)
    return (
        f"INSERT INTO transfers VALUES ({SERVER}, (SELECT MAX(number) + 1 FROM transfers), "
        f"'extra {reason}', {ends}, {amount}, '{reason}', '', 0);"
        f"{change.format(-amount, *source)};{change.format(amount, *target)}"
    )


DAMAGE = {
    "UPDATE accounts SET balance = 9 WHERE kind = 'wallet' AND owner = 3": "player 3 holds 9, but",
    "UPDATE accounts SET balance = balance + 1 WHERE kind = 'house'": "house has issued 1,499",
    "DELETE FROM transfers WHERE number = 1": "its transfers add up to",
    f"INSERT INTO accounts VALUES ({SERVER}, 'pot', 99, 4, 0)": (
        "table 99 holds 4, and has no owner"
    ),
    transfer(("pot", PLAYING), ("wallet", 1), 3, "refund"): "2: its pot holds 17, and should",
    transfer(("wallet", 1), ("pool", LOBBY), 3, "bet"): "3: its pool holds 8, and should hold 5",
    transfer(("wallet", 1), ("pot", SETTLED), 3, "ante"): "1: its pot holds 3, and should hold 0",
    transfer(("house", 0), ("pot", SETTLED), 20, "ante")
    + ";"
    + transfer(("pot", SETTLED), ("wallet", 1), 20, "prize"): "1: it has not paid exactly",
    "UPDATE transfers SET reason = 'gift' WHERE reason = 'bet'": "not those of its log",
    "DELETE FROM stakes WHERE player = 3": "3: its list of who has what at stake",
    f"INSERT INTO stakes VALUES ({SERVER}, {SETTLED}, 1, 10)": "1: its list of who has what",
    "DELETE FROM results WHERE player = 2": "1: its recorded results",
    "UPDATE results SET seen_in = 99 WHERE player = 2": "1: its results are listed under another",
    "UPDATE results SET place = 3 - place": "1: its recorded results",
    "UPDATE careers SET wins = 9": "--rebuild",
    f"DELETE FROM moves WHERE table_number = {PLAYING} AND version = 7": "2: its log does not",
    f"DELETE FROM moves WHERE table_number = {PLAYING} AND version = 5": "sense at move 5",
    "UPDATE moves SET action = 'Play {' WHERE version = 5": "a move in its log cannot be read",
    "UPDATE tables SET state = secret": "its stored state cannot be read",
    "UPDATE tables SET secret = secret || '00'": "its secret does not match",
    "UPDATE tables SET secret = secret || '?'": "its secret cannot be read",
    "UPDATE tables SET version = 1": "phase or version",
    "UPDATE tables SET due_at = due_at + 1000000": "falls due at another time",
    "UPDATE tables SET failed_redraws = 1, redraw_at = NULL": "waits for a redraw",
    "UPDATE transfers SET reason = 'luck'": "makes no sense",
    "UPDATE servers SET settings = '['": "its settings cannot be read",
}


@pytest.mark.parametrize(("damage", "finding"), DAMAGE.items(), ids=DAMAGE.values())
async def test_damage_is_found(database, damage, finding):
    await fill(database)
    assert await audit.problems(database) == []
    await spoil(database, damage)
    report = "\n".join(await audit.problems(database))
    assert finding in report and SECRET.hex() not in report


@pytest.fixture
async def file(tmp_path):
    database = await open_database(str(tmp_path / "pubdice.db"))
    await fill(database)
    await database.close()
    return tmp_path / "pubdice.db"


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("UPDATE accounts SET balance = -1 WHERE kind = 'wallet'", "is overdrawn"),
        ("UPDATE tables SET due_at = NULL", "has nothing due"),
        ("UPDATE accounts SET balance = 9223372036854775807", "cannot be read"),
        ("UPDATE tables SET owed = secret", "makes no sense"),
        ("UPDATE accounts SET owner = 'x' || owner", "makes no sense"),
        ("UPDATE tables SET secret = CAST(secret || x'ff' AS TEXT)", "cannot be read"),
        ("DELETE FROM tables WHERE number = 2", "point to a missing row"),
        ("DROP TABLE stakes", "cannot be read"),
    ],
)
async def test_so_is_what_the_schema_would_have_refused(file, capsys, damage, finding):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(f"PRAGMA ignore_check_constraints = ON; {damage}")
    assert await check(str(file)) == 1
    report = capsys.readouterr().out
    assert finding in report and SECRET.hex()[:20] not in report


async def test_a_torn_page_fails_the_check_and_the_copy(file, capsys):
    with closing(sqlite3.connect(file)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'moves'")
        (size,) = connection.execute("PRAGMA page_size")
    with file.open("r+b") as stored:
        stored.seek((page[0] - 1) * size[0])
        stored.write(b"\xff" * size[0])
    assert await check(str(file)) == 1
    assert "The database engine reports" in capsys.readouterr().out
    assert await copy_and_check(str(file), str(file.with_name("copy.db"))) == 1
    assert "Nothing was copied" in capsys.readouterr().err


async def test_rebuild_mends_the_standings_beside_a_running_bot(database, database_url):
    await fill(database)
    await spoil(database, "UPDATE careers SET wins = 9")
    assert await check(database_url) == 1
    assert await check(database_url, rebuild=True) == 0
    assert await check(database_url) == 0


async def test_rebuild_waits_for_no_writer_where_nothing_is_wrong(file):
    with closing(sqlite3.connect(file)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert await check(str(file), rebuild=True) == 0


async def test_it_reads_in_pages_and_stops_at_a_limit(database, monkeypatch):
    await fill(database)
    await spoil(database, "UPDATE tables SET state = ''")
    monkeypatch.setattr("storage.audit.PAGE", 1)
    assert len(await audit.problems(database)) == 3
    monkeypatch.setattr("storage.audit.MOST_PROBLEMS", 2)
    assert (await audit.problems(database))[2:] == ["There is more: the audit stopped here."]
