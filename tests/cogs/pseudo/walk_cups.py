"""Cups, played, left and called off."""

from tests.cogs.cups.knockout import without_threads

OPEN = "cup open shut-the-box"


async def _drawn(walker, *players, **options):
    cup = await walker.slash(players[0], OPEN, **options)
    for player in players:
        await walker.press(player, cup, "cup-join")
    await walker.press(players[0], cup, "cup-start")
    await walker.pub.wait()
    await walker.pub.wait(5)
    return cup


async def a_cup(walker):
    ann, players = walker.ann, (walker.ann, walker.bob, walker.cid)
    await without_threads(walker.pub)
    await _drawn(walker, *players, ante=5, prizes="70/30", best_of=3, pace="quick")
    for player in players:
        await walker.press(player, walker.newest("cup-mine"), "cup-mine")
        await walker.slash(player, "games")
    while sitting := await walker.pub.bot.landlord.look_in(walker.pub.server, walker.pub.here.id):
        for player in players:
            if sitting.table.absent and sitting.person_of(player.id):
                await walker.press(player, walker.newest("join"), "join")
        await walker.pub.wait()
        await walker.play(walker.newest("move"))
        await walker.pub.wait()
    await walker.slash(ann, "cup show", cup=1)
    await walker.slash(ann, "verify", cup=1)
    await walker.slash(ann, "stats")
    await walker.slash(ann, "balance")
    past = await walker.use(ann, walker.newest("cup-bracket"), {"custom_id": "pd:cup-past:0:0"})
    await walker.press(ann, past, "cup-past-pick")


async def a_large_cup(walker):
    crowd = [walker.world.user(f"Ω{number}") for number in range(17)]
    cup = await _drawn(walker, *crowd)
    await walker.press(crowd[0], await walker.press(crowd[0], cup, "cup-bracket"), "cup-part")
    mine = await walker.press(crowd[0], cup, "cup-mine")
    await walker.press(crowd[0], await walker.press(crowd[0], mine, "cup-leave"), "cup-forfeit")
    await walker.pub.wait(601)
    await walker.slash(walker.mod, "cup cancel")
    await walker.pub.wait(5)


async def entries(walker):
    cup = await walker.slash(walker.ann, OPEN, ante=5, starts="1h", wait="5m")
    await walker.press(walker.bob, cup, "cup-join")
    await walker.press(walker.bob, cup, "cup-leave")
    await walker.slash(walker.ann, "cup show", walker.channel())
    await walker.press(walker.bob, cup, "cup-join")
    pointer = await walker.slash(walker.bob, "cup show", walker.channel())
    await walker.press(walker.bob, pointer, "cup-leave")
    await walker.suggest(walker.ann, "cup show")
    await walker.suggest(walker.ann, "cup cancel")
    await walker.pub.wait(3_600)


async def called_off_before_the_draw(walker):
    """By some draws, the large cup is over before it can be called off."""
    await walker.slash(walker.ann, OPEN, ante=5)
    await walker.slash(walker.ann, "cup cancel")
