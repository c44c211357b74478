"""Every page of How to play, for each game at each pace."""

from itertools import product

from rules.games import GAMES
from tests.cogs.pseudo.walker import controls


async def every_page(walker):
    for game, pace in product(GAMES, ("normal", "quick")):
        table = await walker.slash(walker.ann, f"play {game}", walker.channel(), pace=pace)
        page = await walker.press(walker.ann, table, "how")
        for _ in range(3):
            page = await walker.use(walker.ann, page, controls(page, "how-page")[-1])
        await walker.press(walker.ann, page, "full-rules")
        await walker.press(walker.ann, table, "leave")
