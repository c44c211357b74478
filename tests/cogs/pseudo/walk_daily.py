"""The daily box, on its day and afterwards."""

from tests.cogs.pseudo.walker import controls


async def _finish(walker, user):
    board = await walker.slash(user, "play daily")
    while moves := controls(board, "daily-move"):
        await walker.use(user, board, moves[-1])
    return board


async def a_day_and_the_next(walker):
    ann, bob = walker.ann, walker.bob
    await walker.explore(ann, await _finish(walker, ann))
    await _finish(walker, walker.cid)
    unfinished = await walker.slash(bob, "play daily")
    await walker.slash(bob, "odds", open="1 2")
    await walker.slash(ann, "stats")
    for board in ("daily", "streaks"):
        await walker.slash(ann, "leaderboard", board=board)
    await walker.pub.wait(24 * 60 * 60)
    await walker.press(bob, unfinished, "daily-move")
    past = await walker.press(ann, await walker.slash(ann, "history"), "daily-past")
    await walker.explore(ann, await walker.press(ann, past, "daily-day"))
