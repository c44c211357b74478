"""A night of fifty, with 20 ms to PostgreSQL.

A proxy on loopback delays each round trip while the fifty play two rounds as fast as they are
answered. They join and fetch their boards without the delay. Joining takes several round trips, so
a crowd that joined at once on such a database would wait, or be told that the pub is busy.
"""

import asyncio
import time

from tests.acting import moves_on, press, sensible_move, table_in
from tests.bench.crowd import RUN, scratch_world, spread
from tests.end_to_end.pub_night import gather_a_crowd, until_round
from tests.postgres import PrivatePostgres
from tests.proxy import proxied

DELAY = 0.02


async def own_board(world, channel, user):
    action = await press(world, user, table_in(channel), "My board")
    await world.until(lambda: action.followups or action.original.ephemeral)
    return (action.followups or [action.original])[0]


async def play_turn(world, user, board, made, refused):
    heading = board.displays[0]
    while moves_on(board) and board.displays[0] == heading:
        began, edits = time.perf_counter(), board.edits
        if board.selects:
            menu = board.selects[0]
            value = menu["options"][0]["value"]
            action = await world.select(user, board, value, custom_id=menu["custom_id"])
        else:
            action = await world.click(user, board, custom_id=sensible_move(board).custom_id)

        def told_busy(action=action):
            return any("busy" in shown.text for shown in (action.original, *action.followups))

        await world.until(lambda edits=edits: board.edits > edits or told_busy(), timeout=30)
        (refused if told_busy() else made).append(time.perf_counter() - began)


async def run(url):
    async with proxied(url) as proxy, scratch_world() as (world, folder):
        channel = world.channel()
        await world.start_bot(RUN, {"DATABASE_URL": proxy.url}, cwd=folder)
        players = await gather_a_crowd(world, channel, rounds=3, ante=10, prizes="50/30/20")
        made, refused, seconds, trips = [], [], 0, 0
        for number in (1, 2):
            await until_round(world, channel, number)
            boards = [await own_board(world, channel, user) for user in players]
            began, proxy.delay, proxy.trips = time.perf_counter(), DELAY, 0
            seats = zip(players, boards, strict=True)
            await asyncio.gather(*(play_turn(world, *seat, made, refused) for seat in seats))
            seconds, trips = seconds + time.perf_counter() - began, trips + proxy.trips
            proxy.delay = 0
        print(f"{len(made):,} moves at {len(made) / seconds:.0f} a second: {spread(made)}")
        print(f"told busy: {len(refused)}; {trips / len(made):.2f} round trips a move, in all")


def main():
    with PrivatePostgres(durable=True) as server:
        asyncio.run(run(server.url))
