"""Fifty people play a pub night at full speed. The test and the benchmark share it."""

import asyncio

from tests.acting import is_over, make_move, moves_on, press, table_in


async def gather_a_crowd(w, channel, **options):
    """The players, once all have joined and the first has started the game."""
    players = [w.user(f"{n:02}{'_*' * 15}") for n in range(50)]
    table = (await w.slash(players[0], channel, "night start", **options)).message
    await asyncio.gather(*(press(w, user, table, "Join") for user in players[1:]))
    await w.until(lambda: "50 of 50" in table.text)
    await press(w, players[0], table, "Start")
    await w.until(lambda: table.deleted and table_in(channel).pings, timeout=10)
    return players


async def play_round(w, channel, user, *, moves=100):
    """From a fresh private board, to the end of this round's turn."""
    action = await press(w, user, table_in(channel), "My board")
    await w.until(lambda: action.followups or action.original.ephemeral)
    board = (action.followups or [action.original])[0]
    heading = board.displays[0]
    for _ in range(moves):
        if not moves_on(board) or board.displays[0] != heading:
            break
        await make_move(w, user, board)


async def until_round(w, channel, number):
    def reached():
        return f"Round {number} " in table_in(channel).text or is_over(table_in(channel))

    await w.until(reached, timeout=60)
