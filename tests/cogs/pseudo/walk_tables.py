"""Lobbies, play and endings."""

from unittest.mock import patch

from rules.games import GAMES
from rules.games.shut_the_box.options import VARIANT
from tests.cogs.pseudo.walker import controls

BOX = "play shut-the-box"


async def lobbies(walker):
    for game in GAMES:
        table = await walker.lobby(f"play {game}", walker.ann, channel=walker.channel(), ante=5)
        await walker.explore(walker.ann, table)
        await walker.explore(walker.bob, table)
        await walker.press(walker.ann, await walker.press(walker.ann, table, "options"), "cancel")


async def bets_and_a_rematch(walker):
    ann, bob, cid = walker.ann, walker.bob, walker.cid
    table = await walker.lobby(BOX, ann, bob, walker.dee, ante=5, pace="quick")
    await walker.slash(cid, "bet", player=walker.dee, amount=5)
    await walker.press(walker.dee, table, "leave")
    await walker.slash(cid, "bet", player=ann, amount=5)
    await walker.press(walker.dee, table, "bet")
    await walker.slash(cid, "balance")
    await walker.slash(cid, "me erase")
    await walker.press(ann, table, "start")
    await walker.play(table)
    await walker.explore(ann, table)
    await walker.slash(cid, "balance")
    rematch = controls(table, "rematch")[0]
    for user in ann, bob:
        await walker.use(user, table, rematch)


async def each_game_in_pictures_and_in_text(walker):
    await walker.slash(walker.cid, "me settings", board="text")
    for game in GAMES:
        for host, guest in (walker.ann, walker.bob), (walker.cid, walker.dee):
            channel = walker.channel()
            table = await walker.game(f"play {game}", host, guest, channel=channel)
            await walker.play(table, 5)
            await walker.every_command(guest, channel, starting="table", explore=False)


async def variants(walker):
    for variant in VARIANT.choices:
        channel = walker.channel()
        table = await walker.game(BOX, walker.ann, walker.bob, channel=channel, variant=variant)
        await walker.play(table, 3)


async def a_long_menu_of_moves(walker):
    with patch("cogs.table.screens.game.MOST_BUTTONS", 0):  # it takes a rare roll otherwise
        await walker.play(await walker.game(BOX, walker.ann), 2)


async def resigning(walker):
    table = await walker.game(BOX, walker.ann, walker.bob, walker.cid, ante=5)
    for answer in ("resign-no", "resign-yes"):
        await walker.press(walker.bob, await walker.press(walker.bob, table, "resign"), answer)


async def hints_and_a_computer(walker):
    first = await walker.game(BOX, walker.ann, channel=walker.channel())
    await walker.play(first, 1)
    await walker.press(walker.ann, first, "hint")
    await walker.play(first)
    table = await walker.game(BOX, walker.ann, hints="on")
    await walker.play(table, 1)
    await walker.press(walker.ann, await walker.press(walker.ann, table, "hint"), "hint-yes")
    table = await walker.lobby(BOX, walker.ann, channel=walker.channel())
    await walker.press(walker.ann, table, "computer")
    await walker.press(walker.ann, table, "start")
    while controls(table, "move"):
        await walker.press(walker.ann, table, "move")
    await walker.press(walker.ann, table, "skip")
    await walker.play(table)


async def a_busy_channel(walker):
    await walker.lobby(BOX, walker.ann)
    await walker.press(walker.bob, await walker.slash(walker.bob, BOX), "offer")
    offer = await walker.slash(walker.cid, "play cant-stop")
    await walker.use(
        walker.cid, offer, {"custom_id": "pd:thread:cant-stop:0:5,1,,,,,"}
    )  # as 1.0 did


async def when_nobody_moves(walker):
    await walker.lobby(BOX, walker.cid, channel=walker.channel())
    for game in GAMES:
        channel = walker.channel()
        await walker.game(f"play {game}", walker.ann, walker.bob, channel=channel, ante=5)
    for seconds in (30, 30, 130, 130, 130, 130, 900):
        await walker.pub.wait(seconds)
