"""Challenges, a lobby's Options, and bets that are changed."""

from unittest.mock import patch

from bot.visitor import Place
from rules.table import Terms

BOX = "play shut-the-box"


async def challenges(walker):
    ann, bob, pub = walker.ann, walker.bob, walker.pub
    for rival in ann, walker.world.bot_user:
        await walker.slash(ann, BOX, against=rival)
    table = await walker.slash(ann, BOX, against=bob, ante=5)
    await walker.slash(ann, BOX, against=bob)
    await walker.press(walker.cid, table, "join")
    await walker.press(ann, await walker.slash(ann, BOX, against=walker.cid), "offer-to")
    await walker.press(bob, table, "decline")
    await walker.slash(ann, BOX, against=bob)
    games = (await walker.world.context_menu(bob, pub.here, "Challenge", ann)).message
    await walker.press(bob, games, "challenge")
    async with pub.database.write(pub.server) as tx:
        terms, place = (
            Terms("cant-stop").as_fixture([1, 2], 60),
            Place(pub.server, walker.channel().id),
        )
        await pub.bot.landlord.open_reserved(tx, place, terms)
    for seconds in 10, 12 * 3_600:
        await pub.wait(seconds)


async def options_and_bets(walker):
    ann, bob, cid = walker.ann, walker.bob, walker.cid
    table = await walker.lobby(BOX, ann, variant="thai")
    await walker.press(ann, table, "computer")
    options = await walker.press(ann, table, "options")
    await walker.press(ann, options, "dismiss")
    await walker.press(bob, table, "join")
    await walker.press(bob, table, "start")
    for _ in range(2):
        await walker.press(ann, table, "computer")
    await walker.slash(walker.dee, "bet", player=ann, amount=5)
    with patch("cogs.table.screens.bets.MENU_SIZE", 1):
        await walker.press(cid, table, "bet")
    slip = await walker.press(cid, table, "bet")
    for verb in "move-bet", "withdraw-bet":
        await walker.press(cid, slip, verb)
    options = await walker.press(ann, table, "options")
    for verb in "level", "remove":
        await walker.press(ann, options, verb)
    await walker.press(bob, table, "join")
    await walker.press(ann, options, "cancel")


async def colours(walker):
    table = await walker.lobby("play cant-stop", walker.ann)
    await walker.press(walker.ann, await walker.press(walker.ann, table, "options"), "colour", "4")
