"""Scenes of waiting, resigning, slow games and help."""

from cogs.kit.topics import in_order
from cogs.setup import find_cogs
from tests import acting
from tests.screenshots.scenes import BOX, CLIMB, computer_playing, scene, scene_for_each
from tests.screenshots.stage import Shown

HOUR = 3_600


@scene
async def skipped(stage):
    return await stage.press(stage.ann, await computer_playing(stage), "Skip")


@scene
async def ready(stage):
    await stage.lobby(BOX, stage.bob, stage.cid, ante=50)
    await stage.wait(181)
    return await stage.press(stage.ann, stage.table, "Start")


@scene
async def ready_challenge(stage):
    await stage.lobby(BOX, against=stage.bob, ante=50)
    await stage.wait(181)
    return await stage.press(stage.bob, stage.table, "Join")


@scene
async def resign(stage):
    return await stage.press(stage.ann, await stage.game(BOX, stage.bob, ante=25), "Resign")


@scene
async def duel_result(stage):
    await stage.game(BOX, stage.bob, ante=25, rounds=3, pace="quick")
    return await stage.play()


@scene
async def forfeit_on_time(stage):
    await stage.game(BOX, stage.bob, rounds=3, pace="quick")
    while not acting.is_over(stage.table):
        await (stage.play(1) if acting.whose_turn(stage.table, [stage.ann]) else stage.wait(121))
    return stage.table


@scene
async def night_full_results(stage):
    guests = [stage.bob, stage.cid, stage.dee, stage.guest("Eve")]
    await stage.game("night start", *guests, ante=10, limit=45, pace="quick")
    while not acting.is_over(stage.table):
        await stage.play_round([stage.ann, *guests])
    return await stage.press(stage.ann, stage.table, "Full results")


@scene
async def games_to_join(stage):
    for name, game in ("snug", CLIMB), ("saloon-bar", BOX):
        stage.channel = stage.env.guild.create_text_channel(name)
        await stage.lobby(game, stage.bob, ante=10)
    stage.channel = stage.env.guild.create_text_channel("yard")
    await stage.game("high-rollers", stage.bob)
    stage.channel = stage.env.guild.create_text_channel("cellar")
    await stage.lobby(BOX, stage.cid)
    return await stage.slash(stage.cid, "games")


@scene
async def games(stage):
    here = stage.channel
    for name, game in ("snug", CLIMB), ("yard", "high-rollers"), ("cellar", BOX):
        stage.channel = stage.env.guild.create_text_channel(name)
        await stage.game(game, stage.bob, timer=8 * HOUR)
    stage.channel = here
    await stage.lobby(BOX, stage.cid)
    return await stage.slash(stage.ann, "games")


@scene
async def my_settings(stage):
    return await stage.slash(stage.ann, "me settings", pace="quick")


TOPICS = in_order(kind.topic for kind in find_cogs())


@scene_for_each([topic.key for topic in TOPICS if not topic.for_moderators])
async def help_on(topic, stage):
    page = await stage.slash(stage.ann, "help")
    result = await stage.ann.select(page.message, [topic])
    return Shown(result.response.message, stage.ann)


@scene
async def solo_result(stage):
    for _ in range(2):
        await stage.game("shut-the-box")
        await stage.play()
    return stage.table


@scene
async def solo_resigned(stage):
    await stage.game("shut-the-box")
    await stage.play(3)
    await stage.slash(stage.ann, "table leave")
    return stage.table


@scene
async def walkover(stage):
    await stage.game("shut-the-box", stage.bob, ante=25)
    await stage.slash(stage.bob, "table leave")
    return stage.table
