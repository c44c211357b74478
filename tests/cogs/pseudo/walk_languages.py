"""Choosing a language. Any choice but `auto` would leave the pseudo-language."""


async def by_a_player(walker):
    settings = await walker.slash(walker.ann, "me settings")
    await walker.press(walker.ann, settings, "my-language", "auto")


async def at_the_welcome(walker):
    channel = walker.world.guild("Ταβέρνα", system_channel=True).system_channel
    await walker.world.until(channel.history)
    for user in walker.ann, walker.mod:
        await walker.press(user, channel.history()[0], "language", "auto")
    await walker.slash(walker.mod, "admin settings", channel)
