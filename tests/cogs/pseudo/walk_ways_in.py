"""From `/help` into a game against the computer, in a free channel and then in a busy one."""


async def against_the_computer(walker):
    page = await walker.slash(walker.bob, "help", walker.channel())
    for verb in "all-games", "play-computer":
        await walker.press(walker.bob, page, verb)
    offer = await walker.press(walker.bob, page, "play-computer")
    await walker.press(walker.bob, offer, "offer-computer")


async def turned_away(walker):
    world, chat = walker.world, walker.pub.chat(walker.ann, walker.bob)
    await walker.slash(walker.ann, "balance", walker.channel(guild=world.guild(has_app=False)))
    page = await walker.slash(walker.ann, "help", chat)
    await world.press(walker.ann, page, "pd:shop-list")
    for verb in "privacy", "support":
        await walker.press(walker.ann, page, verb)
