"""Every command, whatever feature it belongs to."""

from rules.games import GAMES


async def in_an_empty_server(walker):
    await walker.every_command(walker.mod)


async def in_a_direct_message(walker):
    await walker.every_command(walker.ann, walker.world.dm(walker.ann), starting="balance")


async def help_and_rules(walker):
    await walker.press(walker.ann, await walker.slash(walker.ann, "help"), "play")
    for game in GAMES:
        await walker.slash(walker.ann, "rules", game=game)


async def on_joining_a_server(walker):
    guild = walker.world.guild("Ταβέρνα", system_channel=True)
    await walker.world.until(lambda: guild.system_channel.history())
