"""Boards, `/stats` and settling in a huge server, beside a small one in the same run.

Run `python -m tests.bench.leaderboards [DATABASE]`. A scratch file or PostgreSQL database that you
name is filled once, and kept for later runs. The results are made up in SQL, and the standings are
summed from them. Every game is today's, so every board of every period has every player on it.
Half of the lines have moved since last week. Players 1 and 2 meet in one game of every twenty.

A time runs from borrowing a connection to having the message ready. `best` is the least time on the
clock, which a busy machine disturbs least. `CPU` is the median, and leaves out PostgreSQL's own.
"""

import asyncio
import sys
import tempfile
from contextlib import contextmanager, suppress
from functools import partial
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple

from bot.visitor import Place, Visitor
from cogs.leaderboards.leaderboard import _drawn, _read
from cogs.leaderboards.stats import stats_screen
from cogs.leaderboards.view import View
from storage import history, players, servers
from storage.admin import suspects
from storage.database.engines import open_database, sqlite_path
from storage.leaderboards import Board, Measure, Span, calendar, movement, profile, ranking
from storage.leaderboards.boards import tag
from storage.table import results
from tests.postgres import run_sql
from tests.pub import NOON
from tests.storage.leaderboards.regulars import BOX, Regulars

SMALL, HUGE = 100, 100_000
"""Players, each with ten results. A server's id is its size."""
SCALE = "9 tiles, any, high-shut, sum"
TARGET_MS = 50
REPEATS = 7

TOTALS = {
    Board(Measure.LEAGUE): "3 * wins",
    Board(Measure.WINS): "wins",
    Board(Measure.NET): "net",
    Board(Measure.BOXES): "boxes_shut",
    Board(Measure.RATING, BOX): "1500 + net / 10",
    Board(Measure.AVERAGE, BOX, tag(SCALE)): "busts",
}


def counting(last):
    step = f"SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM up WHERE n < {last}"
    return f"WITH RECURSIVE up (n) AS ({step})"


def filling(size, today):
    """`careers.busts` holds each player's total score, for the averages to be made from."""
    games, noise = size * 5, "(n * 2654435761 / 7)"
    yield f"INSERT INTO servers (id) VALUES ({size})"
    yield f"""{counting(size)} INSERT INTO players (server_id, number, user_id, name)
        SELECT {size}, n, n, 'Player ' || n FROM up"""
    yield f"""{counting(size)} INSERT INTO accounts (server_id, kind, owner, balance, played_at)
        SELECT {size}, 'wallet', n, {noise} % 2000, {NOON} FROM up"""
    yield f"""{counting(games)} INSERT INTO tables (server_id, number, channel_id, can_attach,
            night, for_the_box, phase, version, changed_at, closed_at, secret, state)
        SELECT {size}, n, 2, 1, 0, 0, 'settled', 1, n, n, '', '' FROM up"""
    yield f"""{counting(size)} INSERT INTO transfers
        SELECT {size}, n, 'made-up:' || n, 'house', 0, 'wallet', 1 + n % 2, 1, 'daily', '', n
        FROM up"""
    yield f"""{counting(games * 2)} INSERT INTO results
        SELECT {size}, serial,
            CASE WHEN serial % 20 = 0 THEN 1 + seat
                ELSE 1 + (2 * (serial - serial / 20) + seat) % {size} END,
            serial, '{BOX}', '{SCALE}', {NOON}, {today.day}, 1, 2, 0, 10, luck % 201 - 100,
            1 + (seat + serial * 48271 % 65537) % 2, 0, 20, luck % 46, 1, (luck % 11) / 9, 0,
            1400 + luck % 200, 0, '{{}}', 0, 0, 0, 0, ''
        FROM (SELECT (n + 1) / 2 AS serial, n % 2 AS seat, {noise} % 1000003 AS luck FROM up) AS s
        """
    yield f"""INSERT INTO careers
        SELECT {size}, player, COUNT(*), 0, COUNT(*), SUM(2 - place), 0, 0, SUM(boxes_shut),
            SUM(score), SUM(net), 20 FROM results WHERE server_id = {size} GROUP BY player"""
    yield f"""INSERT INTO ratings SELECT server_id, player, '{BOX}', 1500, 50, games, '[]'
        FROM careers WHERE server_id = {size}"""
    yield f"INSERT INTO scales VALUES ({size}, '{BOX}', '{SCALE}', {games * 2})"
    lines = [
        f"""SELECT server_id, player, '{board.key}', '{span}', {today.period(span)},
            CAST({total} AS TEXT), games, 0,
            {"-((200 * busts + games) / (2 * games))" if board.scale else total},
            0, {today.period(Span.WEEK)} * (player % 2),
            CASE WHEN player % 2 = 1 AND '{span}' <> 'day' THEN games - wins + net END
        FROM careers WHERE server_id = {size}"""
        for board, total in TOTALS.items()
        for span in Span
    ]
    yield f"INSERT INTO standings {' UNION ALL '.join(lines)} ORDER BY 2, 3, 4"


async def build(database, url):
    for size in (SMALL, HUGE):
        async with database.write(size) as tx:
            if sqlite_path(url):
                await tx.run("PRAGMA cache_size = -400000")
            today = await calendar.today(tx, size, servers.ServerSettings().zone, NOON)
            for statement in filling(size, today):
                await tx.run(statement)
    if not sqlite_path(url):
        run_sql(url, "VACUUM ANALYZE")  # as autovacuum would have done


class Time(NamedTuple):
    best: float
    cpu: float


class Stopwatch:
    def __init__(self):
        self._laps = []

    @contextmanager
    def lap(self):
        clock, cpu = perf_counter(), process_time()
        yield
        self._laps.append((perf_counter() - clock, process_time() - cpu))

    @property
    def time(self):
        clocks, cpus = zip(*self._laps, strict=True)
        return Time(min(clocks) * 1000, median(cpus) * 1000)


async def milliseconds(database, job):
    watch = Stopwatch()
    for _ in range(REPEATS):
        with watch.lap():
            async with database.read() as tx:
                await job(tx)
    return watch.time


def visitor(server, player):
    return Visitor(player, f"Player {player}", Place(server, 1), 0)


async def show_board(server, board, span, number, caller, tx):
    view = View(str(caller), board, span)
    found, wants_picture = await _read(tx, visitor(server, caller), view, number, NOON)
    await _drawn(found, visitor(server, caller), wants_picture)


async def show_stats(server, player, rival, tx):
    person, settings = await players.find(tx, server, player), await servers.settings(tx, server)
    found = await profile.load(tx, server, player, rival)
    await stats_screen(visitor(server, rival), person, found, settings, charted=True)


async def show_history(server, start, tx):
    await history.page(tx, server, None, start)


async def show_movement(server, tx):
    """For eleven players from all over the board, as a page with its caller has at worst."""
    board = Board(Measure.NET)
    today = await calendar.today(tx, server, servers.ServerSettings().zone, NOON)
    await movement.ranks_last_week(tx, server, board, Span.EVER, today, range(1, 12))


async def show_suspects(server, tx):
    await suspects.find(tx, server, NOON)


async def slowest_page(database, server, board):
    """Over every period, the first, middle, last and own pages, for whoever is at the very foot."""
    async with database.read() as tx:
        last = await ranking.page(tx, server, board, Span.EVER, 0, number=server)
    assert last.players == server
    caller, spans = last.lines[-1].person.number, Span if board in TOTALS else [Span.EVER]
    jobs = [
        partial(show_board, server, board, span, number, caller)
        for span in spans
        for number in (0, last.number // 2, last.number, None)
    ]
    times = [await milliseconds(database, job) for job in jobs]
    return Time(max(time.best for time in times), max(time.cpu for time in times))


class RollBack(Exception):
    pass


async def settling(database, server, people):
    """What the results add to the last move. A real table is recorded again, and rolled back."""
    regulars = Regulars(database, server)
    sitting = await regulars.game(BOX, *range(1, people + 1), night=people > 8, rounds=1)
    watch = Stopwatch()
    for _ in range(REPEATS):
        with suppress(RollBack):
            async with database.write(server) as tx:
                sql = "DELETE FROM results WHERE server_id = ? AND table_number = ?"
                await tx.run(sql, server, sitting.number)
                with watch.lap():
                    await results.record(tx, sitting, regulars.now)
                raise RollBack
    return watch.time


async def measure(database, server):
    times = {
        f"{board.measure} board": await slowest_page(database, server, board)
        for board in (*TOTALS, Board(Measure.TOKENS))
    }
    return times | {
        "last week's ranks": await milliseconds(database, partial(show_movement, server)),
        "/admin suspects": await milliseconds(database, partial(show_suspects, server)),
        "/stats": await milliseconds(database, partial(show_stats, server, 50, 1)),
        "/stats, the two keenest": await milliseconds(database, partial(show_stats, server, 1, 2)),
        "/history, last page": await milliseconds(database, partial(show_history, server, 8)),
        "settling, 2 people": await settling(database, server, 2),
        "settling, 50 people": await settling(database, server, 50),
    }


async def run(address):
    database = await open_database(address)
    async with database.read() as tx:
        filled = await players.find(tx, HUGE, HUGE)
    if not filled:
        await database.close()
        # A guest's statements may take as long as they need.
        database = await open_database(address, guest=True)
        await build(database, address)
        # The build's large cache must not flatter what follows.
        await database.close()
        database = await open_database(address)
    try:
        small, huge = await measure(database, SMALL), await measure(database, HUGE)
    finally:
        await database.close()
    print(f"{f'ms, of {REPEATS} tries':<26}{'small':>8}{'huge':>8}{'ratio':>8}{'huge CPU':>10}")
    for name, (best, cpu) in huge.items():
        late = f"  over {TARGET_MS} ms" * (best >= TARGET_MS)
        usual = small[name].best
        print(f"{name:<26}{usual:>8.1f}{best:>8.1f}{best / usual:>8.1f}{cpu:>10.1f}{late}")


def main(url=None):
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(url or f"{folder}/bench.db"))


if __name__ == "__main__":
    main(*sys.argv[1:])
