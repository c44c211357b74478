"""`/games`, the topics of `/help`, Ready and the pings of a slow game."""

from tests.cogs.cups.knockout import without_threads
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


async def being_away(walker):
    ann, bob, cid, pub = walker.ann, walker.bob, walker.cid, walker.pub
    table = await walker.lobby(BOX, ann, bob, cid, ante=5)
    challenge = await walker.lobby(BOX, ann, channel=walker.channel(), against=bob)
    night = await walker.lobby("night start", ann, bob, channel=walker.channel())
    await pub.wait(181)
    for lobby in table, night:
        await walker.press(ann, lobby, "start")
    await walker.press(bob, challenge, "join")
    await walker.slash(bob, "games")
    await walker.press(bob, table, "ready")
    await pub.wait(300)


async def finding_a_game(walker):
    ann, bob, cid = walker.ann, walker.bob, walker.cid
    table = await walker.lobby(BOX, ann, ante=5)
    await walker.game(BOX, ann, bob, channel=walker.channel(), timer=HOUR)
    await walker.lobby(BOX, bob, channel=walker.channel())
    await walker.slash(cid, "games")
    await walker.pub.wait(181)
    await walker.press(bob, table, "join")
    await walker.pub.wait(15 * 60)
    await walker.slash(cid, "play cant-stop")
    for seconds in 5, 12 * HOUR:
        await walker.pub.wait(seconds)


async def away_from_a_match(walker):
    players, pub = (walker.ann, walker.bob, walker.cid), walker.pub
    await without_threads(pub)
    cup = await walker.slash(walker.ann, "cup open shut-the-box")
    for player in players:
        await walker.press(player, cup, "cup-join")
    await walker.press(walker.ann, cup, "cup-start")
    for player in players:
        await pub.wait(181)
        await walker.use(player, walker.newest("options"), {"custom_id": "pd:join:1:0"})
        await walker.press(player, walker.newest("cup-mine"), "cup-mine")


async def every_topic(walker):
    page = await walker.slash(walker.mod, "help")
    for option in controls(page, "help-topic")[0]["options"]:
        await walker.press(walker.mod, page, "help-topic", option["value"])
