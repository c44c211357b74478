"""`/games`, the topics of `/help` and the pings of a slow game."""

from tests.cogs.pseudo.walker import controls

BOX, HOUR = "play shut-the-box", 3_600


async def a_slow_game(walker):
    ann, bob = walker.ann, walker.bob
    table = await walker.lobby(BOX, ann, bob, timer=HOUR, rounds=3)
    await walker.slash(walker.cid, "bet", player=ann, amount=5)
    await walker.pub.wait(1)
    for user in ann, bob, walker.cid:
        await walker.slash(user, "games")
    await walker.press(ann, table, "start")
    await walker.press(ann, table, "resign")
    await walker.play(table, 1)
    for user in ann, bob:
        await walker.slash(user, "games")
    for seconds in (HOUR - 60, 61) * 4:
        await walker.pub.wait(seconds)


async def every_topic(walker):
    page = await walker.slash(walker.mod, "help")
    for option in controls(page, "help-topic")[0]["options"]:
        await walker.press(walker.mod, page, "help-topic", option["value"])
