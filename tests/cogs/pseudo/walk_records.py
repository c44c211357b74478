"""What a server remembers, once there is something to remember."""

from unittest.mock import patch

from rules.games import GAMES


async def after_some_games(walker):
    ann, bob, mod = walker.ann, walker.bob, walker.mod
    for game in GAMES:
        table = await walker.game(f"play {game}", ann, bob, ante=5, pace="quick")
        await walker.play(table, 6)
        await walker.slash(mod, "admin remove", player=bob)
    table = await walker.game("play shut-the-box", ann, bob, pace="quick", for_the_box=True)
    await walker.slash(ann, "box")
    await walker.play(table)
    await walker.play(await walker.game("play shut-the-box", ann, tiles=10, pace="quick"))
    board = await walker.slash(ann, "leaderboard")
    await walker.press(ann, board, "top-measure", "average")
    await walker.press(ann, board, "top-game", "shut-the-box")
    await walker.press(ann, board, "top-rules")
    for command in ("box", "verify", "leaderboard", "history", "balance"):
        await walker.explore(ann, await walker.slash(ann, command))
    for game in range(1, len(GAMES) + 1):
        replay = await walker.slash(ann, "history", game=game)
        await walker.press(ann, replay, "replay-jump", "1")
    await walker.slash(ann, "stats", player=bob)
    await walker.slash(ann, "me settings", board="text")
    await walker.slash(ann, "stats")
    await walker.explore(mod, await walker.slash(mod, "admin season"))
    for answer in ("keep", "erase"):
        await walker.press(bob, await walker.slash(bob, "me erase"), answer)
    await walker.press(ann, await walker.slash(ann, "leaderboard"), "top-hall")
    await walker.explore(ann, await walker.slash(ann, "history", player=ann))


async def a_board_of_many_pages(walker):
    ann = walker.ann
    await walker.play(await walker.game("play shut-the-box", ann, walker.bob, ante=5, pace="quick"))
    with patch("storage.leaderboards.ranking.PAGE_SIZE", 1):
        board = await walker.slash(ann, "leaderboard")
        await walker.press(ann, board, "top-measure", "tokens")
        await walker.press(ann, board, "top-me")
