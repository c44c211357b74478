"""Prize roles, seasons that run themselves, and challenges for the box."""

from tests.bot.role_setting import let_bot_manage_roles, role_manager
from tests.cogs.pseudo.walker import WORDS

DAY = 24 * 60 * 60


async def a_week_of_prizes(walker):
    pub, ann, bob = walker.pub, walker.ann, walker.bob
    mod, role = role_manager(pub, WORDS), walker.world.role(WORDS)
    await walker.slash(mod, "admin roles", box=role)
    await let_bot_manage_roles(pub)
    await walker.slash(mod, "admin roles", box=role, off="leader")
    await let_bot_manage_roles(pub, may=False)
    await walker.slash(mod, "admin season", every="week", prize=10)
    table = await walker.game("play shut-the-box", ann, bob, pace="quick", for_the_box=True)
    await walker.play(table)
    for user in (ann, bob):
        await walker.press(user, await walker.slash(user, "box"), "box-challenge")
    await walker.press(ann, await walker.slash(ann, "box"), "box-play")
    await walker.slash(ann, "table leave")
    await walker.slash(mod, "admin season")
    for _ in range(8):
        await pub.wait(DAY)
    for command, options in (("roles", {}), ("season", {"every": "off"}), ("log", {})):
        await walker.slash(mod, f"admin {command}", **options)
