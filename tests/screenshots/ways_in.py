"""Where the buttons of the welcome and of `/help` lead."""

from tests.screenshots.scenes import scene


async def _from_help(stage, label):
    return await stage.press(stage.ann, await stage.slash(stage.ann, "help"), label)


@scene
async def way_in_computer(stage):
    return await _from_help(stage, "Play the computer")


@scene
async def way_in_friend(stage):
    return await _from_help(stage, "Play a friend")


@scene
async def way_in_all_games(stage):
    return await _from_help(stage, "All games")
