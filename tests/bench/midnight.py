"""A computer's move, a press and a ping, while 1,000 of 2,000 servers reach their midnight.

Each of the 1,000 ends a season after a roll call, announces it and gives its champion a role. It
also closes a daily box, posts the recap and draws a live board. In other servers, 20 people play
computers, and somebody is pinged every few seconds. Discord is 50 ms away, with its rate limits on.
"""

import asyncio
import gc
import itertools
import math
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from functools import partial

from bot.client.pacing import is_by_token
from bot.daily import playing
from bot.table.workers import Workers
from bot.visitor import Place, Visitor
from storage import players, roles
from storage.database.engines import open_database
from storage.leaderboards import Board, Measure, Span, live_boards
from storage.seasons import plans
from storage.seasons.plans import Every, Plan
from tests.acting import is_over, labels, press, sensible_move, table_in, whose_turn
from tests.bench import asked
from tests.bench.crowd import RUN, rooms, scratch_world, spread
from tests.bench.stock import ids
from tests.storage.leaderboards.regulars import Regulars
from tests.wire import NoAck, Perm

ENDING, TABLES, THINKING, PING_EVERY = 1_000, 20, 1.0, 3.0
BEFORE, GIVE_UP_AFTER, DAY = 15, 480, 86_400
BACKLOG = {
    "seasons": "SELECT COUNT(*) FROM season_plans WHERE due_at <= :now",
    "daily boxes": "SELECT COUNT(*) FROM daily_boxes WHERE due_at <= :now",
    "live boards": "SELECT COUNT(*) FROM live_boards WHERE due_at <= :now OR message_id IS NULL",
    "prizes": "SELECT COUNT(*) FROM role_uses WHERE due_at <= :now",
    "acts": "SELECT COUNT(*) FROM outbox WHERE due_at <= :now",
}


async def stock_one(path, channel, role, people):
    """A past day's play in one server. Its live board stays closed until `strike_midnight`."""
    database, workers = await open_database(str(path)), Workers(partial(ThreadPoolExecutor, 1))
    pub = Regulars(database, channel.guild.id, time.time() - 2 * DAY)
    pub.channel, place = channel.id, Place(channel.guild.id, channel.id)
    for user in people:
        await pub.write(players.enrol, user.id, user.name, pub.now)
        visitor = partial(Visitor, user.id, user.name, place)
        own = await playing.start(pub.context, visitor(next(ids)))
        while (attempt := own.attempt).total is None:
            move = attempt.number, len(attempt.log), own.presses[0]
            own = await playing.move(pub.context, workers, visitor(next(ids)), *move)
    for winner, loser in itertools.combinations(range(1, len(people) + 1), 2):
        await pub.beat(winner, loser)
    await pub.write(roles.add_use, role.id, roles.Use.CHAMPION)
    board = channel.id, Board(Measure.LEAGUE), Span.EVER, pub.now
    number = await pub.write(partial(live_boards.add, can_attach=True), *board)
    await pub.write(live_boards.close, number, pub.now)
    plan = Plan(Every.WEEK, channel.id, 100, datetime.now(UTC).date(), warned=True)
    await pub.write(plans.save, plan, time.time() + DAY)
    workers.close()
    await database.close()


def copy_to(rows, first, others):
    """Each of the others gets the first server's rows, with its own channel and role."""
    tomorrow = time.time() + DAY
    rows.execute("UPDATE servers SET roll_call_at = ?", [tomorrow])
    rows.execute("UPDATE daily_boxes SET due_at = ?", [tomorrow])
    rows.execute("UPDATE tables SET redraw_at = NULL, unseen_since = NULL")
    for (table,) in rows.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        columns = [name for _, name, *_ in rows.execute(f"PRAGMA table_info({table})")]
        key = "id" if table == "servers" else "server_id"
        if key in columns:
            own = {key: ":server", "channel_id": ":channel", "role_id": ":role"}
            values = ", ".join(own.get(name, name) for name in columns)
            rows.executemany(
                f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {key} = {first.guild.id}",
                [{"server": c.guild.id, "channel": c.id, "role": role.id} for c, role in others],
            )
    rows.commit()


def strike_midnight(rows):
    """The real process keeps real time, so midnight is brought to it."""
    now = time.time()
    with rows:
        rows.execute("UPDATE season_plans SET kept_end = ?, due_at = ?", [now, now])
        rows.execute("UPDATE daily_boxes SET due_at = ?", [now])
        rows.execute("UPDATE live_boards SET closed_at = NULL, due_at = ?", [now])


async def drain(rows):
    """The seconds after which each part of the backlog was last seen."""
    began, seen = time.perf_counter(), {}
    while (spent := time.perf_counter() - began) < GIVE_UP_AFTER * max(asked.length, 0.5):
        now = {"now": time.time()}
        counts = ", ".join(f"({sql})" for sql in BACKLOG.values())
        left = dict(zip(BACKLOG, rows.execute(f"SELECT {counts}", now).fetchone(), strict=True))
        if not any(left.values()):
            return ", ".join(f"{what} {seconds:.0f} s" for what, seconds in seen.items())
        seen |= {what: spent + 1 for what, count in left.items() if count}
        await asyncio.sleep(1)
    return f"NOT DRAINED after {spent:.0f} s: {left}"


async def play_a_computer(world, channel, waits):
    """A wait runs from one edit of the message to the next, so it includes the computer's pause."""
    user = world.user("Ann")
    while True:
        await world.slash(user, channel, "play cant-stop")
        await world.until(lambda: channel.history() and not is_over(table_in(channel)), 30)
        while not is_over(table := table_in(channel)):
            began, edits = time.perf_counter(), table.edits
            if "Start" in labels(table) or whose_turn(table, [user]):
                await take_a_turn(world, user, table)
                continue
            try:
                while table.edits == edits and not table.deleted:
                    await asyncio.sleep(0.02)
            finally:  # one that never came has still been waited for
                waits.append(time.perf_counter() - began)


async def take_a_turn(world, user, table):
    """If the bot is too busy, the table stays as it was."""
    await asyncio.sleep(THINKING)
    edits = table.edits
    try:
        if "Start" in labels(table):
            await press(world, user, table, "Start" if "🤖" in table.text else "Add computer")
        else:
            await world.click(user, table, custom_id=sensible_move(table).custom_id)
        await world.until(lambda: table.edits > edits)
    except (NoAck, TimeoutError):
        world.latencies.append(math.inf)


async def be_pinged(world, channels, waits):
    """Whoever joins a table that they have bet on is refunded, and told so through the outbox."""
    for channel in channels:
        ann, cid = world.user("Ann"), world.user("Cid")
        await world.slash(ann, channel, "play shut-the-box")
        await world.until(channel.history, 30)
        await world.slash(cid, channel, "bet", player=ann, amount=1)
        began = time.perf_counter()
        await press(world, cid, table_in(channel), "Join")
        try:
            while not any("been refunded" in message.text for message in channel.history()):
                await asyncio.sleep(0.02)
        finally:
            waits.append(time.perf_counter() - began)
        await asyncio.sleep(PING_EVERY)


def report(when, world, moves, pings):
    print(f"{when}, {len(moves):,} computers' moves: {spread(moves)}")
    print(f"{when}, {len(world.latencies):,} presses: {spread(world.latencies)}")
    print(f"{when}, {len(pings):,} pings: slowest {max(pings) * 1000:.0f} ms", flush=True)
    for measured in (moves, world.latencies, pings):
        measured.clear()


async def run():
    async with scratch_world(rate_limits=True) as (world, folder):
        world.keep, path, ending = None, folder / "pubdice.db", round(ENDING * asked.length)
        pubs = [(room, world.role("Champion", room.guild)) for room in rooms(world, ending, 1)]
        for room, _ in pubs:
            world.edit_role(room.guild.bot_role, permissions=Perm.MANAGE_ROLES)
        elsewhere, moves, pings = rooms(world, max(ending, 200), 1), [], []
        await stock_one(path, *pubs[0], [world.user(name) for name in ("Dee", "Eve", "Fay")])
        with closing(sqlite3.connect(path)) as rows:
            copy_to(rows, pubs[0][0], pubs[1:])
            rows.executemany(
                "INSERT INTO servers (id) VALUES (?)",
                [[room.guild.id] for room in elsewhere],
            )
            rows.commit()
            bot = await world.start_bot(RUN, cwd=folder)
            await asyncio.sleep(5)  # until it has heard of every server
            world.delay = 0.025
            gc.freeze()  # or the stand-in's own pauses would count as the bot's
            async with asyncio.TaskGroup() as group:
                people = [group.create_task(be_pinged(world, elsewhere[TABLES:], pings))]
                for room in elsewhere[:TABLES]:
                    people.append(group.create_task(play_a_computer(world, room, moves)))
                    await asyncio.sleep(0.13)
                await world.until(lambda: len(moves) >= TABLES, 60)
                moves.clear()  # the first waited for the coach's worker to start
                await asyncio.sleep(BEFORE)
                report("before midnight", world, moves, pings)
                world.calls.clear()
                cpu = bot.cpu_seconds()
                strike_midnight(rows)
                drained = await drain(rows)
                for task in people:
                    task.cancel()
            report("in the rush", world, moves, pings)
            print(f"the backlog of {ending:,} servers: {drained}")
            (ended,) = rows.execute("SELECT COUNT(*) FROM seasons").fetchone()
        given = sum(call.method == "PUT" for call in world.calls)
        posted = sum(len(room.history()) for room, _ in pubs)
        print(f"{ended:,} seasons ended, {given:,} roles given, {posted:,} messages posted")
        limited = sum(not is_by_token(call.path) for call in world.calls)
        print(
            f"{limited:,} requests within Discord's limit, {bot.cpu_seconds() - cpu:.0f} s of CPU"
        )
        print(f"refused requests: {len(world.rejected)}; told to slow down: {world.rate_limited}")


def main():
    asyncio.run(run())
    gc.unfreeze()
