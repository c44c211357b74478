"""The live board, and the boards that a command's options lead to."""

from storage.leaderboards import Measure


async def live_boards_and_options(walker):
    ann, bob, mod = walker.ann, walker.bob, walker.mod
    await walker.play(await walker.game("play shut-the-box", ann, bob, pace="quick"))
    for board in Measure:
        await walker.slash(bob, "leaderboard", board=board.value)
    await walker.slash(mod, "admin live-board", off=True)
    await walker.slash(mod, "admin live-board")
    await walker.slash(mod, "admin live-board", walker.channel(), off=True)
    await walker.slash(mod, "admin live-board", board="boxes", game="cant-stop")
    await walker.slash(mod, "admin live-board", off=True)
