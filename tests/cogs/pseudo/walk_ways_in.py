"""From `/help` into a game against the computer, in a free channel and then in a busy one."""


async def against_the_computer(walker):
    page = await walker.slash(walker.bob, "help", walker.channel())
    for verb in "all-games", "play-computer":
        await walker.press(walker.bob, page, verb)
    offer = await walker.press(walker.bob, page, "play-computer")
    await walker.press(walker.bob, offer, "offer-computer")
