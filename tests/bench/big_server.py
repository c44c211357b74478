"""A server of any size, made up in SQL, and its channels in the stand-in.

Each player has ten results, on average. Players 1 and 2 meet in one game of every twenty, and so
do 3 and 4. Every game is today's, so every board of every period has every player on it. Half of
the lines have moved since last week.

The server has as many channels and active threads as Discord allows. The older half of the games
are in one half of the channels, and the newer half in the other. One game in five has a public
thread of its own, and one in a hundred is in a channel that has been deleted. There is a cup for
every 500 games and a pool for every 100.
"""

from storage import players, servers
from storage.database.engines import open_database, sqlite_path
from storage.leaderboards import Board, Measure, Span, calendar
from storage.leaderboards.board_kind import KeptFor
from storage.leaderboards.boards import ALL_GAMES, tag
from tests.bench.stock import counting
from tests.postgres import run_sql
from tests.pub import NOON
from tests.storage.leaderboards.regulars import BOX
from tests.wire import Perm
from tests.wire.model import Channel, Guild, Overwrite, Role

GAMES_A_PLAYER = 5
SCALE = "9 tiles, any, high-shut, sum"
HALF, ACTIVE_THREADS, FEW = 249, 1_000, 20
LOBBY, QUIET, FIRST_CHANNEL, FIRST_THREAD, FIRST_DELETED = 1, 2, 3, 10**6, 10**7
"""Added to `ids_from`. The lobby has no games, and the quiet channel has the first `FEW`."""

TOTALS = {
    Measure.LEAGUE: "3 * wins",
    Measure.WINS: "wins",
    Measure.RATING: "1500 + net / 10",
    Measure.NET: "net",
    Measure.AVERAGE: "busts",
    Measure.BOXES: "boxes_shut",
    Measure.DAILY: "busts % 90",
    Measure.STREAKS: "1 + busts % 30",
    Measure.CUPS: "1 + wins / 8",
    Measure.TIPSTERS: "busts % 200",
}
"""From `careers`, where `busts` holds each player's total score."""
WIDE = Board(Measure.NET, BOX)
"""Hardly any two of its figures are equal, which is the most work to rank. It has all time only."""
_LARGE = ("tables", "results", "standings", "transfers")


def board_of(measure):
    by_rules = measure.kind.kept_for is KeptFor.EACH_SET_OF_RULES
    return Board(measure, BOX if measure.kind.needs_a_game else ALL_GAMES, tag(SCALE) * by_rules)


def ids_from(size):
    """A server's id is its size."""
    return size * 10**8


def _parent(size, game):
    """As SQL, the channel that has the game with this number, or has its thread."""
    games = size * GAMES_A_PLAYER
    return f"""{ids_from(size)} + CASE WHEN {game} <= {FEW} THEN {QUIET}
        WHEN {game} % 100 = 1 THEN {FIRST_DELETED} + {game}
        ELSE {FIRST_CHANNEL} + {game} % {HALF} + {HALF} * (({game} - 1) * 2 / {games}) END"""


def _games(size, today):
    games, noise = size * GAMES_A_PLAYER, "(n * 2654435761 / 7)"
    thread = f"{ids_from(size) + FIRST_THREAD} + n"
    yield f"INSERT INTO servers (id) VALUES ({size})"
    yield f"INSERT INTO welcomes VALUES ({size})"
    yield f"""{counting(size)} INSERT INTO players (server_id, number, user_id, name)
        SELECT {size}, n, n, 'Player ' || n FROM up"""
    yield f"""{counting(size)} INSERT INTO accounts (server_id, kind, owner, balance, played_at)
        SELECT {size}, 'wallet', n, {noise} % 2000, {NOON} FROM up"""
    yield f"""{counting(size)} INSERT INTO transfers
        SELECT {size}, n, 'made-up:' || n, 'house', 0, 'wallet', 1 + n % 2, 1, 'daily', '', n
        FROM up"""
    yield f"""{counting(games)} INSERT INTO threads
        SELECT {size}, {thread}, {_parent(size, "n")} FROM up WHERE n % 5 = 0"""
    yield f"""{counting(games)} INSERT INTO tables (server_id, number, channel_id, can_attach,
            night, for_the_box, phase, version, changed_at, closed_at, secret, state)
        SELECT {size}, n, CASE WHEN n % 5 = 0 THEN {thread} ELSE {_parent(size, "n")} END,
            1, 0, 0, 'settled', 1, n, n, '', '' FROM up"""
    yield f"""{counting(games * 2)} INSERT INTO results
        SELECT {size}, serial,
            CASE WHEN serial % 10 = 0 THEN 1 + seat + serial % 20 / 5
                ELSE 5 + (2 * (serial - serial / 10) + seat) % {size - 4} END,
            serial, '{BOX}', '{SCALE}', {NOON}, {today.day}, 1, 2, 0, 10, luck % 201 - 100,
            1 + (seat + serial * 48271 % 65537) % 2, 0, 20, luck % 46, 1, (luck % 11) / 9, 0,
            1400 + luck % 200, 0, '{{}}', 0, 0, 0, 0, '', 1, {_parent(size, "serial")}
        FROM (SELECT (n + 1) / 2 AS serial, n % 2 AS seat, {noise} % 1000003 AS luck FROM up) AS s
        """
    yield f"""{counting(games // 500)} INSERT INTO cups (server_id, number, channel_id, can_attach,
            host, phase, version, closed_at, secret, state)
        SELECT {size}, n, {_parent(size, "(n * 500)")}, 1, 1, 'settled', 1, n, '', '' FROM up"""
    yield f"""{counting(games // 100)} INSERT INTO pools (server_id, number, channel_id, host,
            phase, version, stamp, closed_at, secret, state)
        SELECT {size}, n, {_parent(size, "(n * 100)")}, 1, 'settled', 1, 1, n, '', '' FROM up"""
    yield f"""INSERT INTO cup_entries SELECT server_id, number, 2, 1 + number % 8, 10
        FROM cups WHERE server_id = {size}"""
    yield f"""INSERT INTO pool_entries (server_id, pool, player, turn, amount, entropy, given_up,
            paid) SELECT server_id, number, 2, 1, 10, 0, 0, 9 FROM pools WHERE server_id = {size}"""


def _standings(size, today):
    yield f"""INSERT INTO careers
        SELECT {size}, player, COUNT(*), 0, COUNT(*), SUM(2 - place), 0, 0, SUM(boxes_shut),
            SUM(score), SUM(net), 20 FROM results WHERE server_id = {size} GROUP BY player"""
    yield f"""INSERT INTO ratings SELECT server_id, player, '{BOX}', 1500, 50, games, '[]'
        FROM careers WHERE server_id = {size}"""
    yield f"INSERT INTO scales VALUES ({size}, '{BOX}', '{SCALE}', {size * GAMES_A_PLAYER * 2})"
    lines = " UNION ALL ".join(
        f"SELECT '{board_of(measure).key}' AS board, '{span}' AS span, "
        f"{today.period(span)} AS period, {which} AS which"
        for which, measure in enumerate(TOTALS)
        for span in measure.kind.spans
    )
    merits = TOTALS | {
        Measure.AVERAGE: "-((200 * busts + games) / (2 * games))",
        Measure.DAILY: f"-({TOTALS[Measure.DAILY]})",
    }
    total, merit = (
        f"CASE which {' '.join(f'WHEN {n} THEN {sql}' for n, sql in enumerate(each.values()))} END"
        for each in (TOTALS, merits)
    )
    # A player's lines lie together, as they do when games write them.
    yield f"""INSERT INTO standings
        SELECT server_id, player, board, span, period, CAST({total} AS TEXT), games, 0, {merit},
            0, {today.period(Span.WEEK)} * (player % 2),
            CASE WHEN player % 2 = 1 AND span <> 'day' THEN {merit} - player % 7 END
        FROM careers CROSS JOIN ({lines}) AS lines WHERE server_id = {size}"""
    wide = "player * 2654435761 % 1000003"
    yield f"""INSERT INTO standings
        SELECT server_id, player, '{WIDE.key}', 'ever', 0, CAST({wide} AS TEXT), 0, 0, {wide},
            0, {today.period(Span.WEEK)} * (player % 2),
            CASE WHEN player % 2 = 1 THEN {wide} - net END
        FROM careers WHERE server_id = {size}"""


async def fill(url, sizes):
    """Unless it has been filled already. PostgreSQL's user must be a superuser."""
    await (await open_database(url)).close()
    # A guest's statements may take as long as they need.
    database = await open_database(url, guest=True)
    try:
        async with database.write(sizes[0]) as tx:
            if await players.find(tx, sizes[0], 1):
                await tx.run("DELETE FROM facts")  # so that a new stand-in is told of the commands
                return
            indexes = await _hurry(tx, sqlite_path(url))
            for size in sizes:
                today = await calendar.today(tx, size, servers.ServerSettings().zone, NOON)
                for statement in (*_games(size, today), *_standings(size, today)):
                    await tx.run(statement)
            for statement in indexes:
                await tx.run(statement)
    finally:
        await database.close()
    if not sqlite_path(url):
        run_sql(url, "VACUUM ANALYZE")  # as autovacuum would have done


async def _hurry(tx, is_sqlite):
    """Drops the large tables' indexes, and returns the statements that make them again."""
    if is_sqlite:
        await tx.run("PRAGMA cache_size = -1000000")
        sql = f"SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name IN {_LARGE}"
        indexes = [row for row in await tx.rows(sql) if row[1]]
    else:
        await tx.run("SET LOCAL session_replication_role = replica")  # checks no foreign keys
        await tx.run("SET LOCAL maintenance_work_mem = '1GB'")
        await tx.run("SET LOCAL work_mem = '256MB'")
        indexes = await tx.rows(
            f"SELECT indexname, indexdef FROM pg_indexes WHERE tablename IN {_LARGE} "
            "AND indexname NOT IN (SELECT conname FROM pg_constraint)"
        )
    for name, _ in indexes:
        await tx.run(f"DROP INDEX {name}")
    return [sql for _, sql in indexes]


def add_guild(world, size):
    """Returns the lobby, which everybody sees, and a role for each sight of the other channels."""
    first, games = ids_from(size), size * GAMES_A_PLAYER
    guild = Guild(f"pub of {size}", size)
    sights = {
        "all": range(QUIET, FIRST_CHANNEL + 2 * HALF),
        "old": range(QUIET, FIRST_CHANNEL + HALF),
        "few": [QUIET],
        "none": [],
    }
    roles = {name: Role(name) for name in sights}
    channels = {n: Channel(guild, f"room-{n}", id=first + n) for n in (LOBBY, *sights["all"])}
    for n in sights["all"]:
        allowed = (roles[name] for name in sights if n in sights[name])
        channels[n].overwrites = {
            guild.id: Overwrite(guild.id, False, deny=Perm.VIEW_CHANNEL),
            **{role.id: Overwrite(role.id, False, Perm.VIEW_CHANNEL) for role in allowed},
        }
    for game in range(games, games // 2, -5)[:ACTIVE_THREADS]:
        parent, thread = channels[FIRST_CHANNEL + HALF + game % HALF], FIRST_THREAD + game
        channels[thread] = Channel(guild, f"game-{game}", parent, id=first + thread)
    guild.roles += roles.values()
    guild.channels += channels.values()
    world.channels |= {channel.id: channel for channel in guild.channels}
    world.guilds.append(guild)
    world.gateway.dispatch(guild, "GUILD_CREATE", guild.json(world.bot_user))
    return channels[LOBBY], roles
