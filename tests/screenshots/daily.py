"""Scenes of the daily box and of badges."""

from tests.acting import moves_on
from tests.screenshots.scenes import scene
from tests.screenshots.stage import Shown


async def _finished(stage, user, choice=0):
    board = await stage.slash(user, "play daily")
    while "🏁" not in board.text:
        board = await stage.press(user, board, moves_on(board)[choice].label)
    return board


@scene
async def daily_board(stage):
    return await stage.press(stage.ann, await stage.slash(stage.ann, "play daily"), "Roll")


@scene
async def daily_result(stage):
    await _finished(stage, stage.bob, -1)
    return await _finished(stage, stage.ann)


@scene
async def daily_shared(stage):
    return await stage.press(stage.ann, await _finished(stage, stage.ann, -1), "Share")


@scene
async def daily_recap(stage):
    for players in ([stage.cid], [stage.ann, stage.bob, stage.cid, stage.dee]):
        for user in players:
            await _finished(stage, user, -1 if user is stage.cid else 0)
        await stage.wait(24 * 60 * 60)
    return Shown(stage.channel.history()[-1], stage.ann)


@scene
async def badge_earned(stage):
    await stage.game("shut-the-box", stage.bob, pace="quick")
    return await stage.play()


@scene
async def badges_in_stats(stage):
    await badge_earned(stage)
    await _finished(stage, stage.ann)
    return await stage.slash(stage.ann, "stats")
