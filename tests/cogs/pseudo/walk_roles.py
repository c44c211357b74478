"""The questions before a role is sold, made a prize, or bought by its winner."""

from tests.bot.role_setting import let_bot_manage_roles, role_manager
from tests.cogs.pseudo.walker import WORDS
from tests.wire import Perm


async def a_role_that_is_bought_and_won(walker):
    pub, world, ann, bob = walker.pub, walker.world, walker.ann, walker.bob
    await let_bot_manage_roles(pub)
    boss, role, mighty = role_manager(pub, WORDS), world.role(WORDS), world.role(WORDS)
    world.overwrite(pub.here, mighty, allow=Perm.MANAGE_MESSAGES)
    await walker.slash(boss, "shop add", role=mighty, price=50)
    for _ in range(7):
        world.hide(world.channel(WORDS), world.bot_user)
    await walker.press(boss, await walker.slash(boss, "admin roles", box=role), "admin-roles")
    await walker.press(boss, await walker.slash(boss, "shop add", role=role, price=50), "shop-add")
    await walker.slash(boss, "admin check")
    table = await walker.game("play shut-the-box", ann, bob, pace="quick", for_the_box=True)
    await walker.play(table)
    await pub.wait(30)
    winner = ann if role in ann.roles else bob
    shelf = await walker.slash(winner, "shop list")
    for verb in ("shop-pick", "shop-buy-anyway"):
        await walker.press(winner, shelf, verb)
