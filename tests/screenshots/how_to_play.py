"""Every page of How to play."""

from rules.games import GAMES
from tests.screenshots.scenes import scene_for_each


@scene_for_each([f"{page}-{game}" for game in GAMES for page in range(1, 5)])
async def how_to_play(which, stage):
    page, game = which.split("-", 1)
    shown = await stage.slash(stage.ann, "rules", game=game)
    for _ in range(1, int(page)):
        shown = await stage.press(stage.ann, shown, "Next")
    return shown
